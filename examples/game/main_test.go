package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// TestBuildsOutsideTheCheckout runs this example as a game's own module would,
// which cannot reach Diorama's internal packages.
func TestBuildsOutsideTheCheckout(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	checkout, err := filepath.Abs("../..")
	check(err)
	dir := t.TempDir()
	check(os.CopyFS(dir, os.DirFS(".")))
	// The checkout's requirements and sums spare the test the network.
	module, err := os.ReadFile(filepath.Join(checkout, "go.mod"))
	check(err)
	sums, err := os.ReadFile(filepath.Join(checkout, "go.sum"))
	check(err)
	_, requirements, _ := strings.Cut(string(module), "\n")
	const diorama = "github.com/diorama-editor/diorama"
	module = fmt.Appendf(nil, "module example.com/game\n%s\nrequire %s v0.0.0\n\nreplace %[2]s => %q\n", requirements, diorama, checkout)
	check(os.WriteFile(filepath.Join(dir, "go.mod"), module, 0o644))
	check(os.WriteFile(filepath.Join(dir, "go.sum"), sums, 0o644))

	run := exec.CommandContext(t.Context(), "go", "run", ".")
	run.Dir, run.Env = dir, append(os.Environ(), "CGO_ENABLED=0", "GOWORK=off")
	output, err := run.CombinedOutput()
	const want = "Chest holds 10 gold at height 0.5\nRoyal Chest holds 500 gold at height 0.5\n"
	if err != nil || !strings.HasSuffix(string(output), want) {
		t.Errorf("error %v and output:\n%s\nwant:\n%s", err, output, want)
	}
}
