package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

const asEditor = "DIORAMA_EXAMPLE_AS_EDITOR"

func TestMain(m *testing.M) {
	if os.Getenv(asEditor) != "" {
		main()
	}
	os.Exit(m.Run())
}

func TestTheGamesSystemRunsInPlay(t *testing.T) {
	run := exec.CommandContext(t.Context(), os.Args[0], "run", "windmill.scene.yaml", "--keep-going")
	run.Env = append(os.Environ(), asEditor+"=1", "XDG_STATE_HOME="+t.TempDir(), "XDG_CACHE_HOME="+t.TempDir())
	run.Stdin = strings.NewReader(`select Sails
		set spin.speed 9999
		set spin.speed 60
		play
		step 30
		get transform.rotation.z
		stop
		get transform.rotation.z`)
	output, _ := run.Output()
	answers := strings.Split(strings.ReplaceAll(string(output), " ", ""), "\n")
	if len(answers) < 8 || !strings.Contains(answers[1], "abovethemaximum") ||
		answers[5] != `{"ok":true,"result":30}` || answers[7] != `{"ok":true,"result":0}` {
		t.Errorf("answers:\n%s", output)
	}
}
