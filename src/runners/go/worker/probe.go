package testing

import (
	"math"
	"runtime"
)

// probe makes one call on all cores, and tells all that is needed to choose a pace.
func (s *duelSampler) probe(b *B, n int) (map[string]any, string) {
	s.collect()
	queued, whole, timed := duelQueuedTime(), duelWatchThreads(), duelWatchThreads()
	duelWatching = timed
	defer func() { duelWatching = nil }()
	runtime.ReadMemStats(&s.memory)
	allocated := s.memory.TotalAlloc
	whole.started()
	reading, failure := duelCall(b, n)
	whole.stopped()
	runtime.ReadMemStats(&s.memory)
	// On a busy machine, a wait for a core would pass for a costly set-up or a benchmark that sleeps.
	lost := float64(duelQueuedTime() - queued)
	reading.elapsed = math.Min(reading.elapsed, math.Max(float64(whole.busiest), reading.elapsed-lost))
	reading.wall = math.Max(0, reading.wall-lost)
	return map[string]any{
		"totals": reading.sample(n).Totals, "elapsed": reading.elapsed, "garbage": s.memory.TotalAlloc - allocated,
		"pauses": reading.pauses, "parallel": reading.parallel, "otherThreads": timed.others,
	}, failure
}

// A duelThreadWatch adds up the CPU time of the busiest thread, and that of the others. It does so for each stretch
// between a start and a stop, since stopping the timer often moves a goroutine to another thread.
type duelThreadWatch struct {
	threads         []int
	before          []int64
	processBefore   int64
	busiest, others int64
}

func duelWatchThreads() *duelThreadWatch {
	threads := duelThreads()
	return &duelThreadWatch{threads: threads, before: make([]int64, len(threads))}
}

func (watch *duelThreadWatch) started() {
	for index, thread := range watch.threads {
		watch.before[index] = duelThreadTime(thread)
	}
	watch.processBefore = duelProcessTime()
}

func (watch *duelThreadWatch) stopped() {
	// The process's clock also covers the threads that have started since.
	all := duelProcessTime() - watch.processBefore
	var busiest int64
	for index, thread := range watch.threads {
		if spent := duelThreadTime(thread) - watch.before[index]; spent > busiest {
			busiest = spent
		}
	}
	watch.busiest += busiest
	if busiest > 0 && all > busiest {
		watch.others += all - busiest
	}
}

func (watch *duelThreadWatch) reset() {
	watch.busiest, watch.others = 0, 0
	watch.started()
}
