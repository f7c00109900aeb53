//go:build !linux

// Other systems do not let a process pin its threads or read their clocks. See system_linux.go for what each is for.

package testing

import (
	"syscall"
	"time"
)

func duelRead(fd int, buffer []byte) (int, error) { return syscall.Read(fd, buffer) }

func duelWrite(fd int, buffer []byte) (int, error) { return syscall.Write(fd, buffer) }

func duelCalmMonitor() {}

func duelFindThreads(bool) {}

func duelProcessTime() int64 { return duelUsage(syscall.RUSAGE_SELF) }

func duelThreads() []int { return nil }

func duelThreadTime(int) int64 { return 0 }

func duelQueuedTime() int64 { return 0 }

type duelThread struct{}

func duelThreadNow() duelThread { return duelThread{} }

func (duelThread) waitsSince(duelThread) int64 { return 1 }

func duelPin(*int) {}

func duelSignalOften(time.Duration, bool) (stop func()) { return func() {} }
