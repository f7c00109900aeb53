package work

import (
	"bytes"
	"math/rand"
	"strings"
	"testing"
)

var (
	text  = strings.Repeat("the quick brown fox, and 12 lazy dogs. ", 4)
	words = strings.Fields(text)
	sink  int
)

// loop calls job b.N times, and tells it how often to repeat its core.
func loop(b *testing.B, job func(repeats int)) {
	repeats := Times(b.Name())
	b.ResetTimer()
	for i := 0; i < b.N; i++ {
		job(repeats)
	}
}

func BenchmarkScan(b *testing.B) {
	loop(b, func(repeats int) { sink = Scan(text, repeats) })
}

func BenchmarkHash(b *testing.B) {
	data := []byte(text)
	loop(b, func(repeats int) { sink = int(Hash(data, repeats)) })
}

func BenchmarkLookup(b *testing.B) {
	index := map[string]int{}
	for position, word := range words {
		index[word] = position
	}
	loop(b, func(repeats int) { sink = Lookup(index, words, repeats) })
}

func BenchmarkSort(b *testing.B) {
	from, into := rand.New(rand.NewSource(1)).Perm(200), make([]int, 200)
	loop(b, func(repeats int) { Sort(from, into, repeats) })
}

func BenchmarkFormat(b *testing.B) {
	buffer := make([]byte, 64)
	loop(b, func(repeats int) { buffer = Format(buffer, repeats) })
}

func BenchmarkPrint(b *testing.B) {
	var buffer bytes.Buffer
	loop(b, func(repeats int) { Print(&buffer, repeats) })
}

func BenchmarkMatch(b *testing.B) {
	loop(b, func(repeats int) { Match("write to someone@example.test today", repeats) })
}

func BenchmarkValidate(b *testing.B) {
	data := []byte(`{"id": 12, "tags": ["tea", "cake"], "price": {"amount": 3.5, "currency": "EUR"}}`)
	loop(b, func(repeats int) { Validate(data, repeats) })
}

func BenchmarkSplit(b *testing.B) {
	loop(b, func(repeats int) { sink = Split(text, repeats) })
}

func BenchmarkRender(b *testing.B) {
	repeats := Times(b.Name())
	b.RunParallel(func(pb *testing.PB) {
		for pb.Next() {
			Render(words, repeats)
		}
	})
}
