package testing

import (
	"bufio"
	"encoding/json"
	"reflect"
	"runtime"
	"strings"
	"time"
)

// A duelRequest has the fields of every request of ../../workers/protocol.ts and ../protocol.ts.
type duelRequest struct {
	Op         string
	Timeout    float64
	Name       string
	Enter      bool
	Pace       duelPace
	PassedOver []string
	N          int
	Discarded  int
	Core       *int
	Turns      []bool
	Collector  string
	Request    duelProfileRequest
}

type duelAnswer map[string]any

type duelServer struct {
	functions  []InternalBenchmark
	run        func([]InternalBenchmark)
	baton      duelBaton
	sampler    duelSampler
	pace       duelPace
	passedOver []string
}

// runBenchmarks is called by M.Run, after the project's TestMain has set up. It answers requests until Duel hangs up.
func runBenchmarks(importPath string, match func(string, string) (bool, error), functions []InternalBenchmark) bool {
	// A test may start its own binary as a helper.
	if *matchBenchmarks == "" {
		return true
	}
	requests := duelOpenSocket(3)
	server := duelServer{functions: functions, baton: duelBaton{socket: duelOpenSocket(4)}}
	server.run = func(some []InternalBenchmark) { duelPlainRunBenchmarks(importPath, match, some) }
	duelCalmMonitor()
	duelFollowLoading()
	for lines := bufio.NewReader(requests); ; {
		line, err := lines.ReadBytes('\n')
		var request duelRequest
		if err != nil || json.Unmarshal(line, &request) != nil {
			break
		}
		answer := server.answer(request)
		answer["stalled"] = server.baton.stalled
		if json.NewEncoder(requests).Encode(answer) != nil {
			break
		}
	}
	server.sampler.arrange(false, nil, false)
	duelEndWalk()
	return true
}

func (s *duelServer) answer(request duelRequest) duelAnswer {
	switch request.Op {
	case "load":
		s.baton.socket.timeout = time.Duration(request.Timeout * float64(time.Second))
		return s.load()
	case "walk":
		s.startWalk(request.Name)
		return duelAnswer{"stop": duelWalking.at}
	case "step":
		s.sampler.arrange(false, nil, false)
		duelWalking.step(request.Enter)
		return duelAnswer{"stop": duelWalking.at}
	case "pace":
		s.pace, s.passedOver = request.Pace, request.PassedOver
		return duelAnswer{}
	case "open":
		return s.takeTurns(request, func(report *duelRuntime) (duelSample, string) { return s.open(request.Name, report) })
	case "close":
		return duelAnswer{}
	}
	return s.answerOfOpen(request)
}

// answerOfOpen answers the requests that are about the benchmark that is open.
func (s *duelServer) answerOfOpen(request duelRequest) duelAnswer {
	var b *B
	if duelWalking != nil {
		b = duelWalking.at.b
	}
	if b == nil {
		return s.takeTurns(request, func(*duelRuntime) (duelSample, string) { return duelSample{}, "It is not open." })
	}
	switch request.Op {
	case "probe":
		s.sampler.arrange(false, nil, request.Collector == "held")
		return duelAnswerOr(s.sampler.probe(b, request.N))
	case "follow":
		return duelAnswerOr(duelFollow(b, request.N))
	case "profile":
		s.sampler.arrange(!s.pace.Parallel, nil, false)
		profile, failure := duelProfile(b, request.Request)
		return duelAnswerOr(duelAnswer{"profile": profile}, failure)
	}
	s.sampler.arrange(!s.pace.Parallel, request.Core, request.Collector == "held")
	return s.takeTurns(request, func(report *duelRuntime) (duelSample, string) {
		for left := request.Discarded; left > 0; left-- {
			if _, failure := s.sampler.call(b, request.N, &duelRuntime{}); failure != "" {
				return duelSample{}, failure
			}
		}
		return s.sampler.take(b, request.N, s.pace, report)
	})
}

func (s *duelServer) load() duelAnswer {
	functions := []duelAnswer{}
	for _, it := range s.functions {
		function := runtime.FuncForPC(reflect.ValueOf(it.F).Pointer())
		file, line := function.FileLine(function.Entry())
		functions = append(functions, duelAnswer{"name": it.Name, "file": file, "line": line})
	}
	runtime.GC()
	runtime.ReadMemStats(&s.sampler.memory)
	return duelAnswer{"suite": nil, "failures": []string{}, "functions": functions, "liveObjects": s.sampler.memory.HeapObjects}
}

// startWalk begins with the function of that name. A package and its external tests may each have one.
func (s *duelServer) startWalk(name string) {
	var named []InternalBenchmark
	for _, function := range s.functions {
		if function.Name == name {
			named = append(named, function)
		}
	}
	s.sampler.arrange(false, nil, false)
	duelStartWalk(name, func() { s.run(named) })
}

// open gives a benchmark's first call. If the walk that is under way has passed the benchmark, it starts another.
func (s *duelServer) open(name string, report *duelRuntime) (duelSample, string) {
	function := name
	if end := strings.IndexAny(name, "/#"); end >= 0 {
		function = name[:end]
	}
	s.sampler.arrange(false, nil, false)
	if duelWalking == nil || duelWalking.function != function || !duelWalking.seek(name, s.passedOver) {
		s.startWalk(function)
		if !duelWalking.seek(name, s.passedOver) {
			return duelSample{}, "It is not defined on this side, or skips itself."
		}
	}
	report.Waits = duelWalking.at.first.waits
	return duelWalking.at.first.sample(1), duelWalking.at.Error
}

// takeTurns keeps the baton going round after a failure, so that the other worker can finish its own samples.
func (s *duelServer) takeTurns(request duelRequest, take func(*duelRuntime) (duelSample, string)) duelAnswer {
	var report duelRuntime
	var failure string
	samples := make([]duelSample, 0, len(request.Turns))
	s.baton.pass()
	s.baton.wait()
	for _, isMine := range request.Turns {
		if !isMine {
			s.baton.wait()
			continue
		}
		if failure == "" {
			var sample duelSample
			sample, failure = take(&report)
			samples = append(samples, sample)
		}
		s.baton.pass()
	}
	return duelAnswerOr(duelAnswer{"samples": samples, "runtime": report}, failure)
}

func duelAnswerOr(answer map[string]any, failure string) duelAnswer {
	if failure != "" {
		return duelAnswer{"error": failure, "fault": "code"}
	}
	return answer
}
