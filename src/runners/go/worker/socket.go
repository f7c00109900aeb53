package testing

import (
	"io"
	"os"
	"runtime"
	"syscall"
	"time"
)

// A duelSocket is read without Go's poller, which would wake other threads just as a sample starts.
type duelSocket struct {
	fd int
	// timeout is how long a read may wait. Zero is for ever.
	timeout time.Duration
}

func duelOpenSocket(fd int) *duelSocket {
	syscall.CloseOnExec(fd)
	syscall.SetNonblock(fd, false)
	// A read gives up this often, to let the project's own goroutines run.
	pause := syscall.NsecToTimeval(int64(20 * time.Millisecond))
	syscall.SetsockoptTimeval(fd, syscall.SOL_SOCKET, syscall.SO_RCVTIMEO, &pause)
	return &duelSocket{fd: fd}
}

func (s *duelSocket) Read(buffer []byte) (int, error) {
	for began := time.Now(); s.timeout == 0 || time.Since(began) < s.timeout; runtime.Gosched() {
		switch count, err := duelRead(s.fd, buffer); {
		case err == nil && count > 0:
			return count, nil
		case err != syscall.EAGAIN && err != syscall.EINTR:
			return 0, io.EOF
		}
	}
	return 0, os.ErrDeadlineExceeded
}

func (s *duelSocket) Write(buffer []byte) (written int, err error) {
	for written < len(buffer) {
		count, err := duelWrite(s.fd, buffer[written:])
		if err == nil {
			written += count
		} else if err != syscall.EINTR {
			return written, err
		}
	}
	return written, nil
}

// A duelBaton lets two workers take turns. If the other one dies or hangs, this one goes on alone.
type duelBaton struct {
	socket           *duelSocket
	token            [1]byte
	isAlone, stalled bool
}

func (baton *duelBaton) pass() {
	if !baton.isAlone {
		_, err := baton.socket.Write(baton.token[:])
		baton.isAlone = err != nil
	}
}

func (baton *duelBaton) wait() {
	if !baton.isAlone {
		_, err := baton.socket.Read(baton.token[:])
		baton.isAlone, baton.stalled = err != nil, err == os.ErrDeadlineExceeded
	}
}

func duelUsage(who int) int64 {
	var usage syscall.Rusage
	syscall.Getrusage(who, &usage)
	return usage.Utime.Nano() + usage.Stime.Nano()
}

// duelCPUAtStart is the CPU time of the process and of the children that it has waited for. The process's clock is read
// last here and first in duelCPUAtStop, so that little of the reading is counted.
func duelCPUAtStart() int64 {
	children := duelUsage(syscall.RUSAGE_CHILDREN)
	return children + duelProcessTime()
}

func duelCPUAtStop() int64 {
	own := duelProcessTime()
	return own + duelUsage(syscall.RUSAGE_CHILDREN)
}
