package app

import (
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"testing"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/modeltest"
	"github.com/diorama-editor/diorama/scenes"
)

var (
	modelFirst = flag.Uint64("model.first", 0, "the first seed of TestWorkIsNeverLost")
	modelSeeds = flag.Uint64("model.seeds", 6, "how many seeds it runs")
	modelMoves = flag.Int("model.moves", 100, "how many moves it makes from each")
)

// TestMain lets git run the test's own executable as the merge driver.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == "merge" {
		Main(Options{})
	}
	os.Exit(m.Run())
}

func TestWorkIsNeverLost(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	program := modeltest.Program{Registry: scenes.NewRegistry, Install: func(ed *core.Editor) {
		s := &session{invocation: &invocation{stdout: io.Discard, stderr: io.Discard}, purpose: forScript, editor: ed}
		s.addActions()
	}}
	var err error
	if program.MergeDriver, err = os.Executable(); err != nil {
		t.Fatal(err)
	}
	if _, err := exec.LookPath("git"); err != nil {
		t.Fatal("this test merges through git, which is not installed")
	}
	for seed := *modelFirst; seed < *modelFirst+*modelSeeds; seed++ {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { modeltest.Run(t, program, seed, *modelMoves) })
	}
}
