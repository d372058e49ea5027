package core

import "testing"

func TestAQuotedWordComesBackOnEverySystem(t *testing.T) {
	for _, word := range []string{"", `a "b" 'c'`, `C:\my art\`, `\\server\share`, `\"`} {
		for _, windows := range []bool{false, true} {
			if got, rest, err := cutWord(quoteWord(word, windows)+" next", windows); got != word || rest != "next" || err != nil {
				t.Errorf("Windows %v: %s came back as %s, before %q (%v)", windows, word, got, rest, err)
			}
		}
	}
}

func TestAWindowsPathIsTypedAsItIs(t *testing.T) {
	for typed, want := range map[string]string{`C:\art\rock.glb`: `C:\art\rock.glb`, `"\\server\my art"`: `\\server\my art`, `my\ art`: "my art"} {
		if got, _, _ := cutWord(typed, true); got != want {
			t.Errorf("%s was read as %s", typed, got)
		}
	}
}
