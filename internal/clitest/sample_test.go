package clitest

import (
	"encoding/json"
	"io/fs"
	"os"
	"testing"

	"github.com/diorama-editor/diorama/internal/measure"
)

func (u user) inspect(path string) (report measure.Report) {
	u.t.Helper()
	out, _ := u.run(0, "", "inspect", path, "--json")
	if err := json.Unmarshal([]byte(out), &report); err != nil || len(report.Warnings) > 0 {
		u.t.Fatalf("%s: %v %v", path, err, report.Warnings)
	}
	return report
}

func TestTheCourtyardIsSmallValidAndPlays(t *testing.T) {
	u := newUser(t)
	u.run(0, "", "sample", ".")
	var size int64
	if err := fs.WalkDir(os.DirFS(u.dir), ".", func(_ string, entry fs.DirEntry, _ error) error {
		info, err := entry.Info()
		size += info.Size()
		return err
	}); err != nil || size > 3e6 {
		t.Errorf("the sample takes %d bytes: %v", size, err)
	}
	if out, problems := u.run(0, "", "check", "."); out != "" {
		t.Errorf("check found:\n%s%s", out, problems)
	}
	u.run(0, "", "export", "main.scene.yaml", "-o", "level.glb")
	if scene, exported := u.inspect("."), u.inspect("level.glb"); scene.Triangles != exported.Triangles || scene.Centroid.Sub(exported.Centroid).Len() > 1e-3 {
		t.Errorf("the scene is %+v, but its export is %+v", scene, exported)
	}
	out, problems := u.run(0, "select Portcullis\nplay\nstep 120\nstatus\nstop\nstatus\n", "run", ".")
	if wantText(t, out, `"dirty":false,"mode":"play"`, `"selected":1,"dirty":false,"mode":"edit"`); problems != "" {
		t.Errorf("playing warned: %s", problems)
	}
}

func TestTheCrowdHolds100000People(t *testing.T) {
	u := newUser(t)
	u.run(0, "", "sample", ".", "--name", "crowd")
	out, _ := u.run(0, "select 'Person 100000'\nget behavior.type\n", "run", ".")
	wantText(t, out, `"wander"`)
}
