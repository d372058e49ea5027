package yamltext

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"
)

var samples = []string{
	"a: 1\nb:\n  - x\n  - k: v # c\n    l: [1, -2.5, {m: 'n''s'}]\n\n# end\n",
	"  - id: 6f1c2a3e-8d54\r\n    name: \"a \\\"b\\\" \\\\\"\r\n    components:\r\n      light:\r\n      mesh: {}\r\n",
	"k:\n- a b\n-\n  - - 宝箱\n    - c#d\n- url: http://x/y?z\nempty:\nnext:\n  below\n",
	"a: &x {p: 1}\nb: *x\nc:\n  <<: *x\n  q: !!str 2\nd: |+\n  text\n  # more\n\ne: >-\n  folded\n  lines\nf: plain\n  on two\n",
	"{\"a\": [1,\n  2], # c\n \"b\": {\"c\": null}}\n",
	"? a\n: b\ns: &s\n  - !t x\n  - [k: v, 'w\n    x']\nm: &m\n  n: ~\n",
}

// sameData compares a node with what yaml.v3 makes of the text, without the converter's help.
func sameData(n *Node, y *yaml.Node) bool {
	if y.Kind == yaml.ScalarNode {
		return n.Kind == Scalar && n.Text == y.Value && n.Plain == (y.Style == 0) && n.IsNull() == (y.Tag == "!!null")
	}
	rest := y.Content
	for c := range n.Children() {
		if n.Kind == Map {
			if len(rest) == 0 || rest[0].Value != c.Key || rest[0].Tag == "!!merge" {
				return false
			}
			rest = rest[1:]
		}
		if len(rest) == 0 || !sameData(c, rest[0]) {
			return false
		}
		rest = rest[1:]
	}
	return len(rest) == 0 && n.Kind == map[yaml.Kind]Kind{yaml.MappingNode: Map, yaml.SequenceNode: Seq}[y.Kind]
}

func spans(n *Node, root bool) string {
	text := fmt.Sprint(n.Start, n.End, n.Flow, " ")
	if !root {
		text += fmt.Sprint(n.KeyStart, n.lead, " ")
	}
	for c := range n.Children() {
		text += "(" + spans(c, false) + ")"
	}
	return text
}

// checkText holds the scanner to yaml.v3, and reports whether it read the text.
func checkText(t *testing.T, text string) bool {
	t.Helper()
	general, err := parseGeneral(text, 0, len(text))
	if err == nil {
		if again := Fragment(Inline(general.Root)); Inline(again) != Inline(general.Root) && !strings.Contains(text, "!") && len(text) < 1000 {
			t.Fatalf("%q is written as %s, which reads as %s", text, Inline(general.Root), Inline(again))
		}
	}
	fast := new(Scanner).Scan(text, 0, len(text))
	if fast == nil {
		return false
	}
	var tree yaml.Node
	if err != nil || yaml.Unmarshal([]byte(text), &tree) != nil {
		t.Fatalf("the scanner accepts %q, but: %v", text, err)
	}
	if !sameData(fast, tree.Content[0]) {
		t.Fatalf("the scanner reads %q as %s, and yaml.v3 as %s", text, Inline(fast), Inline(general.Root))
	}
	if got, want := spans(fast, true), spans(general.Root, true); got != want {
		t.Fatalf("in %q the scanner finds the spans\n%s\nand the converter\n%s", text, got, want)
	}
	return true
}

func TestScannerAgreesWithYAMLv3(t *testing.T) {
	pieces := strings.Split("- |: |:|\n|\r\n|\r| |  |\t|#| #|,|[|]|{|}|'|\"|\\|?|-|---|...|&a |*a|!|>|%|<<|~|a|0|.5|é|\u0085|\u2028|\ufeff|\x00|\xff", "|")
	rng := rand.New(rand.NewPCG(1, 2))
	const rounds = 20000
	scanned := 0
	for range rounds {
		text := samples[rng.IntN(len(samples))]
		for range 1 + rng.IntN(3) {
			at := rng.IntN(len(text))
			text = text[:at] + pieces[rng.IntN(len(pieces))] + text[min(at+rng.IntN(3), len(text)):]
		}
		if checkText(t, text) {
			scanned++
		}
	}
	if scanned < rounds/20 {
		t.Errorf("the scanner read only %d of %d texts", scanned, rounds)
	}
}

func FuzzScanner(f *testing.F) {
	for _, sample := range samples {
		f.Add(sample)
	}
	f.Fuzz(func(t *testing.T, text string) { checkText(t, text) })
}

func TestNumbersAgreeWithYAMLv3(t *testing.T) {
	words := strings.Fields("0 -0 010 09 0x1F 0o17 0b11 1_000 +1 .5 5. 1e3 1E+3 1.5e-7 .inf -.inf 1.2.3 - . 1,5 12:30 00.5 123456789012345678901 0.1234567890123456789")
	rng := rand.New(rand.NewPCG(3, 4))
	for range 5000 {
		words = append(words, fmt.Sprintf("%.*f", rng.IntN(12), rng.NormFloat64()*math.Pow(10, float64(rng.IntN(9)))))
		x := math.Float64frombits(rng.Uint64())
		if got, _ := Float(x).Number(); got != x && !math.IsNaN(x) {
			t.Fatalf("%v is written as %s", x, Float(x).Text)
		}
	}
	for _, word := range words {
		var want float64
		err := yaml.Unmarshal([]byte(word), &want)
		if got, ok := Word(word).Number(); ok != (err == nil) || ok && got != want {
			t.Errorf("%s reads as %v, %v; yaml.v3 gives %v, %v", word, got, ok, want, err)
		}
	}
}

func TestScanningAllocatesNothing(t *testing.T) {
	var s Scanner
	text := "- id: 1\n  components:\n    transform:\n      position: [1, 2, 3] # c\n"
	if allocations := testing.AllocsPerRun(10, func() { s.Scan(text, 0, len(text)) }); allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}
