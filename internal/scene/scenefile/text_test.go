package scenefile

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"
)

func TestATextIsTheSameHoweverItIsDivided(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	some := func() (text Text) {
		for range rng.IntN(4) {
			text = append(text, []byte("aab"[rng.IntN(2):1+rng.IntN(3)]))
		}
		return text
	}
	for range 2000 {
		a, b := some(), some()
		want := bytes.Equal(a.Bytes(), b.Bytes())
		in, err := a.IsIn(iotest.OneByteReader(bytes.NewReader(b.Bytes())))
		if a.Equal(b) != want || in != want || err != nil {
			t.Fatalf("%q and %q: equal %v, in a reader %v, error %v", a, b, a.Equal(b), in, err)
		}
	}
}

func TestOutputKeepsTheOrderOfShortAndLongRuns(t *testing.T) {
	var out output
	var want strings.Builder
	for i, size := range []int{3, longRun, 5, longRun - 1, longRun - 1, 7, 2 * longRun, longRun, 1} {
		run := strings.Repeat(string(rune('a'+i)), size)
		out.write(run)
		want.WriteString(run)
	}
	if text, err := out.finish(); err != nil || string(text.Bytes()) != want.String() {
		t.Errorf("%d bytes differ from the %d written; error %v", text.Len(), want.Len(), err)
	}
}
