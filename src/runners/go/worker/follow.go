package testing

// A duelFile has the counters that "go tool cover" put into one changed file, one for each block of statements.
type duelFile struct {
	counters []uint32
	// timed marks the blocks that have run with the timer on, since it was last reset.
	timed []bool
	// loaded has the blocks that ran before any benchmark did.
	loaded []int
}

type duelFiles map[string]*duelFile

var duelFollowed = duelFiles{}

// DuelFollow is called by each file that ../reach.ts has given counters.
func DuelFollow(name string, counters []uint32) {
	duelFollowed[name] = &duelFile{counters: counters, timed: make([]bool, len(counters))}
	duelWatching = duelFollowed
}

func duelFollowLoading() {
	duelFollowed.stopped()
	for _, file := range duelFollowed {
		file.loaded = file.marked(nil)
	}
}

// duelFollow gives the blocks that the benchmark ran in its first call, which has just ended, and in one of n iterations.
func duelFollow(b *B, n int) (map[string]any, string) {
	ran, loaded := map[string][]int{}, map[string][]int{}
	for name, file := range duelFollowed {
		ran[name], loaded[name] = file.marked(nil), file.loaded
	}
	_, failure := duelCall(b, n)
	for name, file := range duelFollowed {
		ran[name] = file.marked(ran[name])
	}
	return map[string]any{"ran": ran, "whileLoading": loaded}, failure
}

func (file *duelFile) marked(earlier []int) []int {
	blocks := append([]int{}, earlier...)
	for block, isMarked := range file.timed {
		if isMarked {
			blocks = append(blocks, block)
		}
	}
	return blocks
}

func (files duelFiles) started() {
	for _, file := range files {
		for block := range file.counters {
			file.counters[block] = 0
		}
	}
}

func (files duelFiles) stopped() {
	for _, file := range files {
		for block, count := range file.counters {
			file.timed[block] = file.timed[block] || count > 0
		}
	}
}

func (files duelFiles) reset() {
	for _, file := range files {
		for block := range file.counters {
			file.counters[block], file.timed[block] = 0, false
		}
	}
}
