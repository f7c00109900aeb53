package testing

import (
	"fmt"
	"runtime"
	"strings"
	"time"
)

// A duelReading is what one call of a benchmark function cost. Times are in nanoseconds.
type duelReading struct {
	// These four cover the time for which the benchmark's timer ran.
	cpu, wall, allocations, bytes float64
	// These cover the whole call.
	elapsed  float64
	waits    int64
	pauses   int
	parallel bool
	// metrics has what the benchmark gave to ReportMetric, by unit.
	metrics map[string]float64
}

// duelTimed is the benchmark whose timer is being followed, and what has been seen of its call so far.
var duelTimed struct {
	b       *B
	reading duelReading
	started int64
}

// A duelWatcher is told what the timer does.
type duelWatcher interface {
	started()
	stopped()
	reset()
}

var duelWatching duelWatcher

// duelCall calls a benchmark function with b.N set to n. The text is empty unless the benchmark failed.
func duelCall(b *B, n int) (reading duelReading, failure string) {
	b.benchTime.n = n
	// RunParallel works out from these two how many iterations a goroutine takes at once. That must be equal on both sides.
	b.previousN, b.previousDuration = 1+n/64, 100*time.Microsecond
	b.output = nil
	duelTimed.b, duelTimed.reading = b, duelReading{}
	done := make(chan struct{})
	// Fatal and Skip end the goroutine that calls them.
	go func() {
		defer close(done)
		defer func() {
			if cause := recover(); cause != nil {
				failure = fmt.Sprintf("panic: %v%s", cause, duelPanicStack())
			}
		}()
		began, before := time.Now(), duelThreadNow()
		b.runN(n)
		duelTimed.reading.waits = duelThreadNow().waitsSince(before)
		duelTimed.reading.elapsed = float64(time.Since(began))
	}()
	<-done
	b.timerOn = false
	// A sub-benchmark's failure also marks its parents, which then have nothing of their own to say.
	if failure == "" && b.Failed() && (len(b.output) > 0 || !b.hasSub.Load()) {
		failure = strings.TrimSpace(string(b.output))
		if failure == "" {
			failure = "It called b.Fail."
		}
	}
	reading = duelTimed.reading
	reading.wall, reading.allocations, reading.bytes = float64(b.duration), float64(b.netAllocs), float64(b.netBytes)
	reading.metrics = b.extra
	b.extra = nil
	return reading, failure
}

// duelPanicStack lists the innermost calls that led to a panic, apart from those of Go's runtime and of this package.
func duelPanicStack() (stack string) {
	counters := make([]uintptr, 16)
	frames := runtime.CallersFrames(counters[:runtime.Callers(0, counters)])
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if !strings.HasPrefix(frame.Function, "runtime.") && !strings.HasPrefix(frame.Function, "testing.") {
			stack += fmt.Sprintf("\n\t%s:%d", frame.File, frame.Line)
		}
	}
	return stack
}

// StartTimer also starts the clock of CPU time.
func (b *B) StartTimer() {
	if b != duelTimed.b || b.timerOn {
		b.duelPlainStartTimer()
		return
	}
	if duelWatching != nil {
		duelWatching.started()
	}
	b.duelPlainStartTimer()
	duelTimed.started = duelCPUAtStart()
}

// StopTimer also stops the clock of CPU time.
func (b *B) StopTimer() {
	if b != duelTimed.b || !b.timerOn {
		b.duelPlainStopTimer()
		return
	}
	duelTimed.reading.cpu += float64(duelCPUAtStop() - duelTimed.started)
	duelTimed.reading.pauses++
	b.duelPlainStopTimer()
	if duelWatching != nil {
		duelWatching.stopped()
	}
}

// ResetTimer also resets the clock of CPU time.
func (b *B) ResetTimer() {
	if b != duelTimed.b {
		b.duelPlainResetTimer()
		return
	}
	if duelWatching != nil {
		duelWatching.reset()
	}
	b.duelPlainResetTimer()
	duelTimed.reading.cpu, duelTimed.started = 0, duelCPUAtStart()
}

// RunParallel also notes that the benchmark needs every core.
func (b *B) RunParallel(body func(*PB)) {
	duelTimed.reading.parallel = true
	b.duelPlainRunParallel(body)
}
