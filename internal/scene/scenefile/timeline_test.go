package scenefile

import (
	"strings"
	"testing"
)

const lift = `diorama: 1
entities:
  - id: @1
    name: Lift
    components:
      timeline:
        tracks:
          - field: transform.position
            keys:
              - {time: 0, value: [0, 0, 0]}
              - {time: 4, value: [0, 4, 0]} # the top
          - target: @2
            field: transform.position
            keys:
              - {time: 0, value: [1, 1, 1]}
  - id: @2
    name: Rope
`

func TestTimelinesMergeByTrackAndTime(t *testing.T) {
	const top, end = "              - {time: 4,", "  - id: @2\n"
	key := func(time string) string { return "              - {time: " + time + ", value: [0, 9, 0]}\n" }
	track := func(field string) string { return "          - field: " + field + "\n            keys:\n" + key("0") }
	edited := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(lift) }
	for name, c := range map[string]struct {
		ours, theirs, want string
		conflicts          int
	}{
		"keys in one gap":        {edited(top, key("3")+top), edited(top, key("1")+top), edited(top, key("1")+key("3")+top), 0},
		"two targets":            {edited("[0, 0, 0]", "[5, 0, 0]"), edited("[1, 1, 1]", "[2, 2, 2]"), edited("[0, 0, 0]", "[5, 0, 0]", "[1, 1, 1]", "[2, 2, 2]"), 0},
		"new tracks":             {edited(end, track("transform.scale")+end), edited(end, track("transform.rotation")+end), edited(end, track("transform.scale")+track("transform.rotation")+end), 0},
		"a value and its ease":   {edited("[0, 0, 0]", "[5, 0, 0]"), edited("[0, 0, 0]", "[0, 0, 0], ease: step"), edited("[0, 0, 0]", "[5, 0, 0], ease: step"), 0},
		"one key":                {ours: edited("[0, 4, 0]", "[0, 5, 0]"), theirs: edited("[0, 4, 0]", "[0, 6, 0]"), conflicts: 1},
		"a key moved or changed": {ours: edited("time: 4", "time: 5"), theirs: edited("[0, 4, 0]", "[0, 6, 0]"), conflicts: 1},
	} {
		got, conflicts := merge(t, lift, c.ours, c.theirs)
		if open(t, got); conflicts != c.conflicts || conflicts == 0 && got != ids(c.want) {
			t.Errorf("%s: %d conflicts in\n%s", name, conflicts, got)
		}
	}
}

func TestBadKeysNamePlaceAndCause(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{"time: 0, value: [0, 0, 0]", "time: 5, value: [0, 0, 0]", "11:24: timeline: track 1 (transform.position): key 2: time: it is out of order: 4 s follows a key at 5 s"},
		{"[0, 4, 0]", "high", "11:34: timeline: track 1 (transform.position): key 2: value: expected three numbers"},
		{", value: [1, 1, 1]", "", "15:17: timeline: track 2 (transform.position): key 1: value: expected three numbers"},
		{"[1, 1, 1]", "[1, .nan, 1]", "15:34: timeline: track 2 (transform.position): key 1: value: NaN is not a finite number"},
		{"[1, 1, 1]", "[1, 1, 1], out: 3", "15:50: timeline: track 2 (transform.position): key 1: out: expected three numbers"},
		{"[1, 1, 1]", "[1, 1, 1], ease: bouncy", "15:51: timeline.tracks: item 2: keys: item 1: ease: expected one of linear, smooth, step"},
		{"time: 4", "time: -4", "11:24: timeline.tracks: item 1: keys: item 2: time: -4 is below the minimum"},
	} {
		if err := openError(ids(strings.Replace(lift, c.old, c.new, 1))); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestATrackWhoseFieldIsGoneIsKept(t *testing.T) {
	text := strings.ReplaceAll(lift, "transform.position", "winch.height")
	s := open(t, text)
	s.set("Lift", "timeline.loop", "true")
	s.wantText(strings.Replace(text, "        tracks:", "        loop: true\n        tracks:", 1))
}

func TestDiffListsKeys(t *testing.T) {
	found, err := Diff(Source{"a", []byte(ids(lift))}, Source{"b", []byte(ids(strings.Replace(lift, "[0, 4, 0]", "[0, 5, 0]", 1)))}, testRegistry())
	const want = "timeline.tracks[transform.position].keys: {time: 4, value: [0, 4, 0]} -> {time: 4, value: [0, 5, 0]}"
	if err != nil || len(found) != 1 || !strings.HasSuffix(found[0].String(), want) {
		t.Errorf("%v, %v", found, err)
	}
}
