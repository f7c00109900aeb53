package testing

import (
	"os"
	"strconv"
	"strings"
	"syscall"
	"time"
	"unsafe"
)

// See clock_gettime(2), getrusage(2), sigevent(3type) and sched(7).
const (
	duelMonotonicClock = 1
	duelProcessClock   = 2
	duelUsageOfThread  = 1
	duelSignalToThread = 4
	duelBatchPolicy    = 3
)

// duelTransfer reads or writes without telling Go's scheduler, which would hand the blocked thread's work to another.
func duelTransfer(call uintptr, fd int, buffer []byte) (int, error) {
	count, _, errno := syscall.RawSyscall(call, uintptr(fd), uintptr(unsafe.Pointer(&buffer[0])), uintptr(len(buffer)))
	if errno != 0 {
		return 0, errno
	}
	return int(count), nil
}

func duelRead(fd int, buffer []byte) (int, error) { return duelTransfer(syscall.SYS_READ, fd, buffer) }

func duelWrite(fd int, buffer []byte) (int, error) {
	return duelTransfer(syscall.SYS_WRITE, fd, buffer)
}

// duelThreads lists the process's threads, in the order in which they were started.
func duelThreads() (ids []int) {
	folder, err := os.Open("/proc/self/task")
	if err != nil {
		return nil
	}
	defer folder.Close()
	names, _ := folder.Readdirnames(0)
	for _, name := range names {
		if id, err := strconv.Atoi(name); err == nil {
			ids = append(ids, id)
		}
	}
	return ids
}

// duelMonitor is the thread that watches the runtime. Its CPU time is none of the benchmark's doing.
var duelMonitor int

// duelCalmMonitor keeps the runtime's monitor, which is the first thread that Go starts, from interrupting samples. After
// each pause of the world it wakes every 20 µs for a while, and the benchmark's timer makes such pauses.
func duelCalmMonitor() {
	if threads := duelThreads(); len(threads) > 1 {
		duelMonitor = threads[1]
		var priority int32
		syscall.RawSyscall(syscall.SYS_SCHED_SETSCHEDULER, uintptr(duelMonitor), duelBatchPolicy, uintptr(unsafe.Pointer(&priority)))
	}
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
	if duelMonitor == 0 {
		return duelClock(duelProcessClock)
	}
	// Reading a clock can give the monitor its turn, which must not come between the two readings that count.
	for monitor := duelThreadTime(duelMonitor); ; {
		all, before := duelClock(duelProcessClock), monitor
		if monitor = duelThreadTime(duelMonitor); monitor == before {
			return all - monitor
		}
	}
}

// duelQueuedTime is how long the process's threads have waited for a core while they could have run. It is the second
// figure of schedstat in proc(5).
func duelQueuedTime() (total int64) {
	for _, thread := range duelThreads() {
		text, _ := os.ReadFile("/proc/self/task/" + strconv.Itoa(thread) + "/schedstat")
		if figures := strings.Fields(string(text)); len(figures) > 1 && thread != duelMonitor {
			queued, _ := strconv.ParseInt(figures[1], 10, 64)
			total += queued
		}
	}
	return total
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
