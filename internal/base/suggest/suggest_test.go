package suggest

import "testing"

func TestRate(t *testing.T) {
	for _, c := range []struct {
		query, text string
		want        Match
	}{
		{"save as", "Save As", Same}, {"dup", "Duplicate", Start}, {"light spot", "Create Spot Light", Words},
		{"crt tor", "Create Torus", Abbreviated}, {"saveas", "File Save As", Abbreviated}, {"宝", "a 宝箱", Words},
		{"terrain", "Edit Reset Reset Rotation", None}, {"block", "Select Lock", None}, {"spline", "Create Spot Light Now", None},
	} {
		if got := Rate(c.query, c.text); got != c.want {
			t.Errorf("%q rates %d for %q, want %d", c.text, got, c.query, c.want)
		}
	}
}

func TestHint(t *testing.T) {
	known := []string{"duplicate", "delete", "label"}
	for word, want := range map[string]string{
		"lable": "; did you mean label?", "dup": "; did you mean duplicate?", "DELETE": "; did you mean delete?", "d": "", "terrain": "",
	} {
		if got := Hint(word, known); got != want {
			t.Errorf("the hint for %q is %q, want %q", word, got, want)
		}
	}
}
