package clitest

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"math"
	"os"
	"testing"

	"github.com/diorama-editor/diorama/internal/scene/measure"
)

func (u user) inspect(path string) (report measure.Report) {
	u.t.Helper()
	out, _ := u.run(0, "", "inspect", path, "--json")
	if err := json.Unmarshal([]byte(out), &report); err != nil || len(report.Warnings) > 0 {
		u.t.Fatalf("%s: %v %v", path, err, report.Warnings)
	}
	return report
}

func TestTheCourtyardIsSmallAndValid(t *testing.T) {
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
}

func TestTheCourtyardCanBeWon(t *testing.T) {
	u := newUser(t)
	u.run(0, "", "sample", ".")
	game := u.start("run", ".")
	walk := func(places ...[2]float64) {
		for _, goal := range places {
			for tries := 0; ; tries++ {
				var world struct{ Result [16]float64 }
				if err := json.Unmarshal([]byte(game.send("get world")), &world); err != nil || tries == 120 {
					t.Fatalf("the hero is stuck at %v on the way to %v: %v", world.Result[12:15], goal, err)
				}
				dx, dz := goal[0]-world.Result[12], goal[1]-world.Result[14]
				distance := math.Hypot(dx, dz)
				if distance < 0.35 {
					break
				}
				game.send(fmt.Sprintf("input %f %f", dx/distance, dz/distance), "step 6")
			}
		}
	}
	game.send("select Hero", "play")
	walk([][2]float64{{7.5, 7.5}, {0.5, 9.6}, {-2.5, 7}, {-4.6, 5}, {-9.5, 3}, {-4, 2.2}, {3, 0.5}, {3.4, -4.5}, {4, -1}, {6.5, 3.5}, {8, 5}}...)
	wantText(t, game.send("input 0 0 1", "step 5", "sim-status"), "+1 Iron key")
	walk([][2]float64{{4, 1}, {-5, 0}, {-5, -4}}...)
	for range 12 {
		game.send("input 0 0 attack", "step 30")
	}
	walk([2]float64{-6.5, -7.4})
	wantText(t, game.send("input 0 0 interact", "step 5", "sim-status"), "+1 The lost crown")
	wantText(t, game.send("stop", "status"), `"selected":1,"dirty":false,"mode":"edit"`)
}

func TestTheCrowdHolds100000People(t *testing.T) {
	u := newUser(t)
	u.run(0, "", "sample", ".", "--name", "crowd")
	out, _ := u.run(0, "select 'Person 100000'\nget behavior.type\n", "run", ".")
	wantText(t, out, `"wander"`)
}
