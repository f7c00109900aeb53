package testing

import (
	"bytes"
	"context"
	"runtime"
	"runtime/pprof"
	"time"
)

// A duelProfileRequest is as in ../../../causes/passes.ts.
type duelProfileRequest struct {
	Pass    string
	N       int
	Seconds float64
}

// The time between the profiler's signals. With all cores in use every thread gets them, idle ones included.
const (
	duelSerialPause   = 100 * time.Microsecond
	duelParallelPause = 250 * time.Microsecond
)

// duelProfile gives profiles in the format of pprof, which ../profiles.ts reads.
func duelProfile(b *B, request duelProfileRequest) (duelAnswer, string) {
	defer func() { duelWatching = nil }()
	if request.Pass == "time" {
		return duelProfileTime(b, request)
	}
	return duelProfileAllocations(b, request.N)
}

// duelLabeller marks the samples that are taken while the timer is off, or before it is reset for the last time.
type duelLabeller struct {
	timed, untimed context.Context
	// resets counts those of the current call, and lastReset is how many a call makes.
	resets, lastReset int
	stopSignals       func()
}

func (l *duelLabeller) started() {
	if l.stopSignals == nil {
		isParallel, pause := runtime.GOMAXPROCS(0) > 1, duelSerialPause
		if isParallel {
			pause = duelParallelPause
		}
		l.stopSignals = duelSignalOften(pause, isParallel)
	}
	if l.resets >= l.lastReset {
		pprof.SetGoroutineLabels(l.timed)
	} else {
		l.stopped()
	}
}

func (l *duelLabeller) stopped() { pprof.SetGoroutineLabels(l.untimed) }

func (l *duelLabeller) reset() {
	l.resets++
	if duelTimed.b.timerOn {
		l.started()
	}
}

func duelProfileTime(b *B, request duelProfileRequest) (duelAnswer, string) {
	labeller := &duelLabeller{timed: context.Background(), stopSignals: func() {}}
	labeller.untimed = pprof.WithLabels(labeller.timed, pprof.Labels("duel", "untimed"))
	duelWatching = labeller
	// This call warms the benchmark, and counts its resets.
	_, failure := duelCall(b, 1)
	labeller.lastReset = labeller.resets
	var profile bytes.Buffer
	if err := pprof.StartCPUProfile(&profile); err != nil {
		return nil, err.Error()
	}
	iterations := 0
	for began := time.Now(); failure == "" && (iterations == 0 || time.Since(began).Seconds() < request.Seconds); {
		labeller.resets, labeller.stopSignals = 0, nil
		_, failure = duelCall(b, request.N)
		labeller.stopSignals()
		iterations += request.N
	}
	pprof.StopCPUProfile()
	return duelAnswer{"iterations": iterations, "profiles": [][]byte{profile.Bytes()}}, failure
}

// duelRecorder has the runtime record every allocation while the timer runs.
type duelRecorder struct{}

func (duelRecorder) started() { runtime.MemProfileRate = 1 }
func (duelRecorder) stopped() { runtime.MemProfileRate = 0 }
func (duelRecorder) reset()   {}

// duelProfileAllocations takes a profile before and after each of two calls, which differ by n iterations.
func duelProfileAllocations(b *B, n int) (duelAnswer, string) {
	defer func(rate int) { runtime.MemProfileRate = rate }(runtime.MemProfileRate)
	duelWatching = duelRecorder{}
	var profiles [][]byte
	var allocations []float64
	for _, length := range []int{1, 1, 1 + n} {
		reading, failure := duelCall(b, length)
		if failure != "" {
			return nil, failure
		}
		// The runtime publishes its records when a collection ends.
		runtime.GC()
		var profile bytes.Buffer
		pprof.Lookup("allocs").WriteTo(&profile, 0)
		profiles, allocations = append(profiles, profile.Bytes()), append(allocations, reading.allocations)
	}
	return duelAnswer{"iterations": n, "profiles": profiles, "allocations": allocations[2] - allocations[1]}, ""
}
