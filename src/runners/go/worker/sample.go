package testing

import (
	"math"
	"runtime"
	"runtime/debug"
	"time"
)

// A duelPace is how a benchmark is to be sampled. ../pace.ts chooses it.
type duelPace struct {
	Parallel bool
	// Subtract is "counts" or "all" if what the function does outside its loop is to be taken off those measures.
	Subtract string
}

type duelSample struct {
	Totals  map[string]float64 `json:"totals"`
	Elapsed float64            `json:"elapsed"`
}

// duelRuntime is what a batch of samples showed of Go's runtime.
type duelRuntime struct {
	Collections        uint32  `json:"collections"`
	CollectedForMalloc bool    `json:"collectedForMalloc"`
	Objects            float64 `json:"objects"`
	MallocBytes        float64 `json:"mallocBytes"`
	OtherThreads       int64   `json:"otherThreads"`
	Waits              int64   `json:"waits"`
	Compiling          int     `json:"compiling"`
	JitThreshold       int     `json:"jitThreshold"`
}

// Less garbage than this is left for later, since a collection can take far longer than a sample.
const duelLittleGarbage = 64 << 10

// A duelSampler takes samples, and keeps the runtime in the state that they need.
type duelSampler struct {
	procs     int
	gcPercent int
	isSerial  bool
	isHeld    bool
	// allocatedAtCollection is MemStats.TotalAlloc as it was after the last collection that the sampler asked for.
	allocatedAtCollection uint64
	memory                runtime.MemStats
}

// arrange gives the process one core or all of them, and switches garbage collection off or on. A nil core is any.
func (s *duelSampler) arrange(isSerial bool, core *int, isHeld bool) {
	if isSerial && !s.isSerial {
		s.procs = runtime.GOMAXPROCS(1)
		duelPin(core)
	} else if !isSerial && s.isSerial {
		duelPin(nil)
		runtime.GOMAXPROCS(s.procs)
	}
	if isHeld && !s.isHeld {
		s.gcPercent = debug.SetGCPercent(-1)
	} else if !isHeld && s.isHeld {
		debug.SetGCPercent(s.gcPercent)
	}
	s.isSerial, s.isHeld = isSerial, isHeld
	duelFindThreads(!isSerial)
}

// take takes one sample of n iterations, and adds to report.
func (s *duelSampler) take(b *B, n int, pace duelPace, report *duelRuntime) (duelSample, string) {
	began := time.Now()
	var single duelReading
	var failure string
	subtracts := pace.Subtract != "" && n > 1
	if subtracts {
		if single, failure = s.call(b, 1, report); failure != "" {
			return duelSample{}, failure
		}
	}
	reading, failure := s.call(b, n, report)
	if subtracts {
		// The two calls have the same set-up, so their difference is the cost of n-1 iterations.
		net := func(whole, single, least float64) float64 {
			return math.Max(least, (whole-single)*float64(n)/float64(n-1))
		}
		reading.allocations, reading.bytes = net(reading.allocations, single.allocations, 0), net(reading.bytes, single.bytes, 0)
		if pace.Subtract == "all" {
			reading.cpu, reading.wall = net(reading.cpu, single.cpu, 1), net(reading.wall, single.wall, 1)
		}
	}
	// What is left of the set-up, and the runtime's own few objects, would show as fractions of an object an iteration.
	rounded := func(total, step float64) float64 { return math.Round(total/float64(n)/step) * step * float64(n) }
	reading.allocations, reading.bytes = rounded(reading.allocations, 0.125), rounded(reading.bytes, 1)
	reading.elapsed = float64(time.Since(began))
	report.Objects += reading.allocations
	report.MallocBytes = math.Max(report.MallocBytes, reading.bytes)
	return reading.sample(n), failure
}

func (s *duelSampler) call(b *B, n int, report *duelRuntime) (duelReading, string) {
	s.collect()
	collections := s.memory.NumGC
	reading, failure := duelCall(b, n)
	runtime.ReadMemStats(&s.memory)
	report.Collections += s.memory.NumGC - collections
	report.Waits += reading.waits
	return reading, failure
}

// collect clears away garbage if the collector is held, so that each call finds the heap as the last one did.
func (s *duelSampler) collect() {
	runtime.ReadMemStats(&s.memory)
	if s.isHeld && s.memory.TotalAlloc-s.allocatedAtCollection > duelLittleGarbage {
		runtime.GC()
		runtime.ReadMemStats(&s.memory)
		s.allocatedAtCollection = s.memory.TotalAlloc
	}
}

func (reading duelReading) sample(n int) duelSample {
	totals := map[string]float64{}
	for unit, value := range reading.metrics {
		// A metric is for one iteration, and JSON has no infinity.
		if total := value * float64(n); !math.IsNaN(total) && !math.IsInf(total, 0) {
			totals[unit] = total
		}
	}
	totals["cpu"], totals["wall"] = reading.cpu, reading.wall
	totals["allocations"], totals["allocated_bytes"] = reading.allocations, reading.bytes
	return duelSample{totals, reading.elapsed}
}
