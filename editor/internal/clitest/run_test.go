package clitest

import (
	"strings"
	"testing"
)

func TestRunAnswersEachCommandAndStopsAtAFailure(t *testing.T) {
	u := newUser(t)
	u.run(0, "", "new", "game")
	before := u.read("game/main.scene.yaml")
	const script = "# a comment\n\nselect Cube\nmove 1 0 0\nfly\nget transform.position\n"
	const answers = `{"ok": true, "result": null}` + "\n" + `{"ok": true, "result": null}` + "\n" + `{"ok": false, "error": "unknown command`
	out, problems := u.run(1, script, "run", "game")
	if wantText(t, problems, "standard input:5: unknown command"); !strings.HasPrefix(out, answers) || strings.Count(out, "\n") != 3 {
		t.Errorf("the answers are\n%s", out)
	}
	out, problems = u.run(1, script, "run", "game", "--keep-going")
	if wantText(t, out, answers, `{"ok": true, "result": [1,0.5,0]}`); strings.Contains(problems, "journal") {
		t.Errorf("the first run left its journal: %s", problems)
	}
	if u.read("game/main.scene.yaml") != before {
		t.Error("the scene was saved unasked")
	}
}

func TestScriptsAsWindowsSavesThem(t *testing.T) {
	u := newUser(t)
	u.run(0, "", "new", "game")
	const script = "select Cube\r\nget name"
	wide := "\xff\xfe" + strings.Join(strings.Split(script, ""), "\x00") + "\x00"
	for _, content := range []string{"\ufeff" + script, wide} {
		u.write("script.txt", content)
		out, _ := u.run(0, "", "run", "game", "script.txt")
		wantText(t, out, `"result": "Cube"`)
	}
}

func TestAnAnsweredEditSurvivesAKill(t *testing.T) {
	u := newUser(t)
	u.run(0, "", "new", "game")
	u.run(0, "", "run", "game", "--recover")

	first := u.start("run", "game/main.scene.yaml")
	first.send("create sphere Moon", "move 0 9 0")
	_, problems := u.run(0, "", "run", "game")
	wantText(t, problems, "also open in another editor")
	first.kill()

	_, problems = u.run(1, "select Moon\n", "run", "game")
	wantText(t, problems, "--recover")
	out, _ := u.run(0, "select Moon\nget transform.position.y\nundo\nget transform.position.y\nsave\n", "run", "game", "--recover")
	wantText(t, out, `"result": 9}`, `"result": 0}`)
	if _, problems = u.run(0, "select Moon\n", "run", "game"); problems != "" {
		t.Errorf("after saving: %s", problems)
	}
}

func TestBadInputGivesOneMessageAndTheRightStatus(t *testing.T) {
	u := newUser(t)
	u.write("cut.glb", "glTF\x02\x00\x00\x00\xff\xff\x00\x00")
	u.write("bad.scene.yaml", "diorama: 1\nentities:\n  - name: A\n    components: {transform: {position: [1, x, 3]}}\n")
	for _, c := range []struct {
		status    int
		args, why string
	}{
		{1, "inspect missing.glb", "missing.glb: no such file"},
		{1, "inspect cut.glb", "cut.glb"},
		{1, "run bad.scene.yaml", "bad.scene.yaml:4:"},
		{1, "", "display"},
		{2, "inspect", "--help"},
		{2, "run a --no-such-flag", "--no-such-flag"},
		{2, "inspct a.glb", "inspect"},
	} {
		out, problems := u.run(c.status, "", strings.Fields(c.args)...)
		if wantText(t, problems, c.why); out != "" || strings.Contains(problems, "goroutine") {
			t.Errorf("diorama %s printed\n%s%s", c.args, out, problems)
		}
	}
}
