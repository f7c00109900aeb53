// The files of this folder are compiled into Go's own package testing, through the overlay that ../overlay.ts makes.
// That overlay also renames some functions of the package, such as run1 to duelPlainRun1, and these files replace them.

package testing

import "strings"

// A duelStop is a place at which a walk waits.
type duelStop struct {
	// State is "ahead" before a benchmark's first call. After that call it is "ready" if the benchmark can be sampled,
	// or "failed". Once the walk is over it is "end".
	State string `json:"state"`
	Name  string `json:"name"`
	Error string `json:"failure"`
	b     *B
	first duelReading
}

// A duelWalk goes through one benchmark function and its sub-benchmarks, a step at a time. A parent stays in the middle
// of its call meanwhile, so what it has set up serves all of its children.
type duelWalk struct {
	function string
	at       duelStop
	stops    chan duelStop
	resume   chan bool
}

// duelWalking is the walk that is under way, if there is one.
var duelWalking *duelWalk

// duelStartWalk returns once the walk that run makes has come to its first stop.
func duelStartWalk(function string, run func()) {
	duelEndWalk()
	walk := &duelWalk{function: function, stops: make(chan duelStop), resume: make(chan bool)}
	duelWalking = walk
	go func() {
		run()
		walk.stops <- duelStop{State: "end"}
	}()
	walk.at = <-walk.stops
}

// duelEndWalk passes over the remaining benchmarks, so that their parents return and clean up.
func duelEndWalk() {
	for duelWalking != nil && duelWalking.at.State != "end" {
		duelWalking.step(false)
	}
	duelWalking = nil
}

// step goes on to the next stop. If a benchmark is ahead, enter says whether to call it.
func (walk *duelWalk) step(enter bool) {
	if walk.at.State != "end" {
		walk.resume <- enter
		walk.at = <-walk.stops
	}
}

// seek goes on until the named benchmark has had its first call, and reports whether it was found. It also stops at a
// parent that failed. Each sub-benchmark before it is called once, unless passed over, as it may leave the next its input.
func (walk *duelWalk) seek(name string, passedOver []string) bool {
	for walk.at.State != "end" {
		isOnTheWay := name == walk.at.Name || strings.HasPrefix(name, walk.at.Name+"/")
		if walk.at.State == "failed" && isOnTheWay || walk.at.State == "ready" && name == walk.at.Name {
			return true
		}
		isPassedOver := false
		for _, other := range passedOver {
			isPassedOver = isPassedOver || other == walk.at.Name
		}
		walk.step(isOnTheWay || !isPassedOver)
	}
	return false
}

func (walk *duelWalk) wait(stop duelStop) bool {
	walk.stops <- stop
	return <-walk.resume
}

// isDuels is false for a benchmark that the project runs by itself, with testing.Benchmark.
func (b *B) isDuels() bool {
	return duelWalking != nil && b.name != ""
}

// run1 makes a benchmark's first call, and reports whether it is one to measure.
func (b *B) run1() bool {
	if !b.isDuels() {
		return b.duelPlainRun1()
	}
	walk := duelWalking
	if !walk.wait(duelStop{State: "ahead", Name: b.name}) {
		return false
	}
	first, failure := duelCall(b, 1)
	if failure != "" {
		walk.wait(duelStop{State: "failed", Name: b.name, Error: failure})
	} else if !b.hasSub.Load() && !b.Skipped() {
		walk.wait(duelStop{State: "ready", Name: b.name, b: b, first: first})
	}
	return false
}
