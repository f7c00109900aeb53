package testing

import (
	"os"
	"strconv"
	"syscall"
	"time"
	"unsafe"
)

// See clock_gettime(2), getrusage(2) and sigevent(3type).
const (
	duelMonotonicClock = 1
	duelProcessClock   = 2
	duelUsageOfThread  = 1
	duelSignalToThread = 4
)

// duelRead blocks without telling Go's scheduler. Its monitor would otherwise wake every 20 µs for a while afterwards.
func duelRead(fd int, buffer []byte) (int, error) {
	count, _, errno := syscall.RawSyscall(syscall.SYS_READ, uintptr(fd), uintptr(unsafe.Pointer(&buffer[0])), uintptr(len(buffer)))
	if errno != 0 {
		return 0, errno
	}
	return int(count), nil
}

func duelThreads() (ids []int) {
	entries, _ := os.ReadDir("/proc/self/task")
	for _, entry := range entries {
		if id, err := strconv.Atoi(entry.Name()); err == nil {
			ids = append(ids, id)
		}
	}
	return ids
}

// duelOtherCores has the threads that may be running on other cores while the process's clock is read.
var duelOtherCores []int

func duelFindThreads(isParallel bool) {
	duelOtherCores = nil
	if isParallel {
		duelOtherCores = duelThreads()
	}
}

func duelClock(id int) int64 {
	var now syscall.Timespec
	syscall.RawSyscall(syscall.SYS_CLOCK_GETTIME, uintptr(id), uintptr(unsafe.Pointer(&now)), 0)
	return now.Nano()
}

// duelThreadTime makes the clock's id as pthread_getcpuclockid(3) does.
func duelThreadTime(thread int) int64 {
	return duelClock(^thread<<3 | 6)
}

// duelProcessTime reads each thread's clock first. The process's clock otherwise lags by up to a tick of the kernel for
// each thread that is running on another core.
func duelProcessTime() int64 {
	for _, thread := range duelOtherCores {
		duelThreadTime(thread)
	}
	return duelClock(duelProcessClock)
}

func duelThreadTimes() map[int]int64 {
	times := map[int]int64{}
	for _, thread := range duelThreads() {
		times[thread] = duelThreadTime(thread)
	}
	return times
}

// A duelThread is the calling thread, and how often it has given up its core to wait.
type duelThread struct {
	id    int
	waits int64
}

func duelThreadNow() duelThread {
	var usage syscall.Rusage
	syscall.Getrusage(duelUsageOfThread, &usage)
	return duelThread{syscall.Gettid(), int64(usage.Nvcsw)}
}

func (now duelThread) waitsSince(before duelThread) int64 {
	if now.id != before.id {
		return 1
	}
	return now.waits - before.waits
}

type duelCores [128]byte

var duelAllowedCores = func() (cores duelCores) {
	syscall.RawSyscall(syscall.SYS_SCHED_GETAFFINITY, 0, unsafe.Sizeof(cores), uintptr(unsafe.Pointer(&cores)))
	return cores
}()

// duelPin keeps all threads on one core, which is given by its index among those allowed. Nil frees them.
func duelPin(index *int) {
	cores := duelAllowedCores
	var allowed []int
	for core := 0; core < 8*len(cores); core++ {
		if cores[core/8]>>(core%8)&1 == 1 {
			allowed = append(allowed, core)
		}
	}
	if index != nil && len(allowed) > 0 {
		core := allowed[*index%len(allowed)]
		cores = duelCores{}
		cores[core/8] = 1 << (core % 8)
	}
	for _, thread := range duelThreads() {
		syscall.RawSyscall(syscall.SYS_SCHED_SETAFFINITY, uintptr(thread), unsafe.Sizeof(cores), uintptr(unsafe.Pointer(&cores)))
	}
}

// duelSignalOften sends the profiler's signal to the calling thread, or to all. Go's own timers count CPU time, so they
// fire no more often than the kernel ticks, which is too seldom for a profile of under a second.
func duelSignalOften(every time.Duration, toAll bool) (stop func()) {
	threads := []int{syscall.Gettid()}
	if toAll {
		threads = duelThreads()
	}
	var timers []int32
	for _, thread := range threads {
		event := struct {
			value                  uintptr
			signal, notify, thread int32
			_                      [48]byte
		}{signal: int32(syscall.SIGPROF), notify: duelSignalToThread, thread: int32(thread)}
		var timer int32
		_, _, errno := syscall.RawSyscall(syscall.SYS_TIMER_CREATE, duelMonotonicClock, uintptr(unsafe.Pointer(&event)), uintptr(unsafe.Pointer(&timer)))
		if errno == 0 {
			period := [2]syscall.Timespec{syscall.NsecToTimespec(int64(every)), syscall.NsecToTimespec(int64(every))}
			syscall.RawSyscall6(syscall.SYS_TIMER_SETTIME, uintptr(timer), 0, uintptr(unsafe.Pointer(&period)), 0, 0, 0)
			timers = append(timers, timer)
		}
	}
	return func() {
		for _, timer := range timers {
			syscall.RawSyscall(syscall.SYS_TIMER_DELETE, uintptr(timer), 0, 0)
		}
	}
}
