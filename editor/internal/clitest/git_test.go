package clitest

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

type folder struct {
	*testing.T
	dir, home string
}

func newFolder(t *testing.T) folder { return folder{t, t.TempDir(), t.TempDir()} }

// run wants an exit status, and returns standard output and standard error.
func (f folder) run(status int, input, program string, args ...string) (string, string) {
	f.Helper()
	var stdout, stderr bytes.Buffer
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = f.dir, strings.NewReader(input), &stdout, &stderr
	for _, variable := range os.Environ() {
		if !strings.HasPrefix(variable, "GIT_") {
			cmd.Env = append(cmd.Env, variable)
		}
	}
	cmd.Env = append(cmd.Env, asProgram+"=1", "GIT_CONFIG_NOSYSTEM=1",
		"HOME="+f.home, "XDG_CONFIG_HOME="+f.home, "XDG_STATE_HOME="+f.home, "XDG_CACHE_HOME="+f.home)
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != status {
		f.Fatalf("%v: %v, want status %d\n%s%s", args, err, status, &stdout, &stderr)
	}
	return stdout.String(), stderr.String()
}

func (f folder) self() string {
	program, err := os.Executable()
	if err != nil {
		f.Fatal(err)
	}
	return program
}

func (f folder) diorama(status int, args ...string) (string, string) {
	f.Helper()
	return f.run(status, "", f.self(), args...)
}

func (f folder) git(status int, args ...string) string {
	f.Helper()
	out, complaints := f.run(status, "", "git", append([]string{"-c", "user.name=Test", "-c", "user.email=test@example.com"}, args...)...)
	return out + complaints
}

func (f folder) read(name string) string {
	data, err := os.ReadFile(filepath.Join(f.dir, name))
	if err != nil {
		f.Fatal(err)
	}
	return string(data)
}

func (f folder) write(name, text string) {
	if err := os.WriteFile(filepath.Join(f.dir, name), []byte(text), 0o666); err != nil {
		f.Fatal(err)
	}
}

func (f folder) expect(text string, parts ...string) {
	f.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			f.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

// The project is not at the top of its repository, and its path needs quoting.
const (
	game  = "it's a game"
	scene = game + "/main.scene.yaml"
)

func (f folder) edit(lines ...string) string {
	f.Helper()
	out, _ := f.run(0, strings.Join(append(lines, "save\n"), "\n"), f.self(), "run", scene)
	return out
}

// branches leaves ours checked out, beside a branch named theirs.
func branches(t *testing.T, ours, theirs func(folder)) folder {
	f := newFolder(t)
	f.git(0, "init", "-b", "ours")
	f.diorama(0, "new", game)
	f.diorama(0, "install-merge-driver", game)
	f.write(game+"/diorama.yaml", "components:\n  door:\n    fields:\n      speed: {type: float, default: 2}\n      locked: bool\n")
	f.edit("select Cube", "add door")
	f.git(0, "add", ".")
	f.git(0, "commit", "-m", "base")
	f.git(0, "checkout", "-b", "theirs")
	theirs(f)
	f.git(0, "commit", "-am", "theirs")
	f.git(0, "checkout", "ours")
	ours(f)
	f.git(0, "commit", "-am", "ours")
	return f
}

func TestGitMergesEditsThatCollideAsText(t *testing.T) {
	f := branches(t, func(f folder) {
		f.edit("select Cube", "move 1 0 0", "set door.speed 5", "create sphere Ball")
	}, func(f folder) {
		f.edit("select Cube", "set transform.scale [2, 2, 2]", "set door.locked true", "create cone Hat")
		f.write(scene, strings.Replace(f.read(scene), "[0, 0.5, 0]", "[0, 0.5, 0] # on the ground", 1))
	})
	f.git(0, "merge", "--no-edit", "theirs")
	f.expect(f.read(scene), "position: [1, 0.5, 0] # on the ground\n        scale: [2, 2, 2]\n", "speed: 5\n        locked: true\n", "name: Ball", "name: Hat")
	if out, warnings := f.diorama(0, "check", "--strict", "."); out+warnings+f.git(0, "status", "--porcelain") != "" {
		t.Errorf("the merged project is not clean: %s%s", out, warnings)
	}
}

func TestGitStopsAtConflictsWhichTheEditorDecides(t *testing.T) {
	f := branches(t, func(f folder) {
		f.edit("select Cube", "set door.speed 5", "select Ground", "delete", "select Sun", "parent Camera")
	}, func(f folder) {
		f.edit("select Cube", "set door.speed 7", "select Ground", "set name Floor", "select Camera", "parent Sun")
	})
	f.expect(f.git(1, "merge", "theirs"), scene+": 5 conflicts", "CONFLICT")
	f.expect(f.read(scene), "field: door.speed\n    base: 2\n    ours: 5\n    theirs: 7\n")
	problems, _ := f.diorama(1, "check", game)
	f.expect(problems, scene+`:9:5: unresolved merge conflict in door.speed of "Cube"`, "conflict in parent", "conflict in entity")

	// Their side of the cycle puts the sun back where it was.
	chosen, _ := f.run(0, "resolve theirs\nselect Sun/Camera Sun\nget transform.position\n", f.self(), "run", scene)
	var answer struct{ Result mgl64.Vec3 }
	err := json.Unmarshal([]byte(chosen[strings.LastIndexByte(chosen, '{'):]), &answer)
	if err != nil || answer.Result.Sub(mgl64.Vec3{0, 6, 0}).Len() > 1e-4 {
		t.Errorf("got %s", chosen)
	}
	f.expect(f.edit("conflicts", "resolve ours 2 3 4", "resolve theirs", "select Floor", "select Camera/Sun", "select Cube", "get door.speed"),
		`"field":"door.speed"`, `"result": 7`)
	f.diorama(0, "check", scene)
	f.git(0, "commit", "-am", "merged")
}

func TestMergeLeavesOursAloneWhenASideCannotBeRead(t *testing.T) {
	f := newFolder(t)
	f.write("base", "diorama: 1\n")
	f.write("ours", "diorama: 1\nname: Ours\n")
	f.write("theirs", "diorama: 2\n")
	_, complaint := f.diorama(1, "merge", "base", "ours", "theirs")
	f.expect(complaint, "theirs:1:10: the scene has format version 2")
	f.write("theirs", "diorama: 1\nmood: calm\n")
	f.diorama(0, "merge", "base", "ours", "theirs", "-o", "out")
	if f.read("ours") != "diorama: 1\nname: Ours\n" || f.read("out") != "diorama: 1\nname: Ours\nmood: calm\n" {
		t.Errorf("ours is %q and the result %q", f.read("ours"), f.read("out"))
	}
}

func TestCheckAndDiff(t *testing.T) {
	f := newFolder(t)
	f.diorama(0, "new", ".")
	f.diorama(1, "new", ".")
	f.write("a.material.yaml", "color: '#ffffff'\n")
	f.write("broken.glb", "not a model")
	const text = "diorama: 1\nentities:\n  - name: A\n    components:\n      material: {asset: A.material.yaml}\n      lite: {}\n"
	f.write("a.scene.yaml", text)
	f.write("still.gltf", `{"asset": {"version": "2.0"}, "nodes": [{}]}`)
	f.write("d.scene.yaml", "diorama: 1\nentities:\n- components: {model: {asset: still.gltf}, animator: {clip: Walk}, dropped_item: {item: gem}}\n")
	_, warnings := f.diorama(0, "check", ".")
	f.expect(warnings, "a.scene.yaml:5:25: warning: material.asset:", `a.scene.yaml:6:7: warning: unknown component "lite"`, "d.scene.yaml:3:1: warning: animator.clip:", `declares no item "gem"`)
	f.diorama(1, "check", "--strict", ".")

	f.write("b.scene.yaml", text+"      model: {asset: broken.glb}\n      mesh: {asset: a.material.yaml}\n      prefab: {source: gone.scene.yaml}\n")
	problems, _ := f.diorama(1, "check", "b.scene.yaml", "absent.scene.yaml")
	f.expect(problems, "b.scene.yaml:7:22: model.asset:", "b.scene.yaml:8:21: mesh.asset:", "b.scene.yaml:9:24: prefab.source:", "absent.scene.yaml:1:1: ")
	if written, _ := filepath.Glob(filepath.Join(f.dir, "*.meta")); written != nil {
		t.Errorf("check wrote %v", written)
	}

	f.write("c.scene.yaml", "# Spelled otherwise.\n"+strings.ReplaceAll(text, "\n", "\r\n"))
	f.diorama(0, "diff", "a.scene.yaml", "c.scene.yaml")
	differences, _ := f.diorama(1, "diff", "a.scene.yaml", "b.scene.yaml")
	f.expect(differences, "+ A (", ") model: {asset: broken.glb}\n")
	f.diorama(2, "diff", "a.scene.yaml")
}
