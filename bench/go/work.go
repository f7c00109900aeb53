// Package work has ten small jobs of the kinds that Go libraries do. Each repeats its core times[job] times, so that
// ../go.js can make any of them exactly 10% slower.
package work

import (
	"bytes"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"regexp"
	"sort"
	"strconv"
	"strings"
	"sync"
)

var times = map[string]int{}

// Times is how often a job repeats its core.
func Times(job string) int { return 10 + times[job] }

func Scan(text string, repeats int) (words int) {
	for ; repeats > 0; repeats-- {
		inWord := false
		for i := 0; i < len(text); i++ {
			isLetter := text[i] >= 'a' && text[i] <= 'z'
			if isLetter && !inWord {
				words++
			}
			inWord = isLetter
		}
	}
	return words
}

func Hash(data []byte, repeats int) (sum uint64) {
	for ; repeats > 0; repeats-- {
		hash := fnv.New64a()
		hash.Write(data)
		sum += hash.Sum64()
	}
	return sum
}

func Lookup(index map[string]int, keys []string, repeats int) (sum int) {
	for ; repeats > 0; repeats-- {
		for _, key := range keys {
			sum += index[key]
		}
	}
	return sum
}

func Sort(from, into []int, repeats int) {
	for ; repeats > 0; repeats-- {
		copy(into, from)
		sort.Ints(into)
	}
}

func Format(buffer []byte, repeats int) []byte {
	for ; repeats > 0; repeats-- {
		buffer = strconv.AppendFloat(buffer[:0], 1234.5678, 'g', -1, 64)
		buffer = strconv.AppendQuote(buffer, "two\twords")
	}
	return buffer
}

func Print(buffer *bytes.Buffer, repeats int) {
	for ; repeats > 0; repeats-- {
		buffer.Reset()
		fmt.Fprintf(buffer, "%s has %d items for %.2f", "cart", 12, 99.5)
	}
}

var address = regexp.MustCompile(`\w+@\w+\.\w+`)

func Match(text string, repeats int) (found bool) {
	for ; repeats > 0; repeats-- {
		found = address.MatchString(text)
	}
	return found
}

func Validate(data []byte, repeats int) (isValid bool) {
	for ; repeats > 0; repeats-- {
		isValid = json.Valid(data)
	}
	return isValid
}

// Split allocates as much however often it repeats, so that only its time can show a plant.
func Split(text string, repeats int) (length int) {
	for _, word := range strings.Fields(text) {
		length += Scan(word, 10*repeats)
	}
	return length
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func Render(words []string, repeats int) (length int) {
	for ; repeats > 0; repeats-- {
		buffer := buffers.Get().(*bytes.Buffer)
		buffer.Reset()
		for _, word := range words {
			buffer.WriteString(word)
		}
		length += buffer.Len()
		buffers.Put(buffer)
	}
	return length
}
