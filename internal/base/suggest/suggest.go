// Package suggest finds what a person meant by a few letters: the rows that a
// search offers, and the name that an error proposes for one that is unknown.
package suggest

import (
	"slices"
	"strings"
	"unicode"
)

// Match is how closely a text answers a query. A lesser one is closer.
type Match int

// The kinds of match.
const (
	Same        Match = iota
	Start             // the text starts with the query
	Words             // it holds every word of the query
	Abbreviated       // each word of the query shortens one of its words, or joins the starts of several
	None
)

// Rate compares a text with a query, in any letter case. Letters that are merely
// scattered through the text are no match, since Enter would run what was not meant.
func Rate(query, text string) Match {
	query, text = strings.ToLower(strings.TrimSpace(query)), strings.ToLower(text)
	switch {
	case text == query:
		return Same
	case strings.HasPrefix(text, query):
		return Start
	}
	match := Words
	words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	for typed := range strings.FieldsSeq(query) {
		switch {
		case strings.Contains(text, typed):
		case joinsStarts(typed, words) || slices.ContainsFunc(words, func(word string) bool { return shortens(typed, word) }):
			match = Abbreviated
		default:
			return None
		}
	}
	return match
}

// shortens reports whether typed is word with some letters after the first left out, as crt is of create.
func shortens(typed, word string) bool {
	if typed[0] != word[0] {
		return false
	}
	for _, letter := range typed {
		_, rest, found := strings.Cut(word, string(letter))
		if word = rest; !found {
			return false
		}
	}
	return true
}

// joinsStarts reports whether typed is made of the starts of neighbouring words, as saveas is of Save As.
func joinsStarts(typed string, words []string) bool {
	for i := range words {
		if startsOf(typed, words[i:]) {
			return true
		}
	}
	return false
}

func startsOf(typed string, words []string) bool {
	for n := 1; len(words) > 0 && n <= min(len(typed), len(words[0])) && typed[n-1] == words[0][n-1]; n++ {
		if n == len(typed) || startsOf(typed[n:], words[1:]) {
			return true
		}
	}
	return false
}

// Hint returns "; did you mean X?" for the known name that is at most two slips
// from word, or else one that word starts. It is empty when there is none.
func Hint(word string, known []string) string {
	word = strings.ToLower(word)
	best, fewest := "", min(3, 1+len(word)/2)
	for _, name := range known {
		if len(word) < len(name)+fewest {
			if slips := editDistance(word, strings.ToLower(name)); slips < fewest {
				best, fewest = name, slips
			}
		}
	}
	if i := slices.IndexFunc(known, func(name string) bool { return Rate(word, name) <= Start }); best == "" && i >= 0 && len(word) >= 3 {
		best = known[i]
	}
	if best == "" {
		return ""
	}
	return "; did you mean " + best + "?"
}

func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
