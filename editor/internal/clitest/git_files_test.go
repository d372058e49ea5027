package clitest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func (f folder) commit(files ...string) {
	f.Helper()
	for i := 0; i < len(files); i += 2 {
		f.write(game+"/"+files[i], files[i+1])
	}
	f.git(0, "add", ".")
	f.git(0, "commit", "--allow-empty", "-m", "work")
}

// repository has a project with the given files on the branches ours, which is checked out, and theirs.
func repository(t *testing.T, files ...string) folder {
	t.Parallel()
	f := newFolder(t)
	f.git(0, "init", "-b", "ours")
	f.diorama(0, "new", game)
	f.diorama(0, "install-merge-driver", game)
	f.commit(files...)
	f.git(0, "branch", "theirs")
	return f
}

// onTheirs commits some work on the other branch.
func (f folder) onTheirs(work func(), files ...string) {
	f.git(0, "checkout", "theirs")
	work()
	f.commit(files...)
	f.git(0, "checkout", "ours")
}

func TestGitMergesMaterialsMetasAndTheProjectByField(t *testing.T) {
	const material, rock = "a.material.yaml", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"
	f := repository(t, material, "metallic: 0\nroughness: 0\n", "rock.obj", rock)
	f.onTheirs(func() { f.edit("create rock.obj Theirs", "import-setting rock.obj up_axis z") },
		material, "metallic: 0\nroughness: 1\n", "diorama.yaml", "diorama: 1\nitems:\n  - name: gem\n")
	f.edit("create rock.obj Ours", "import-setting rock.obj scale 2")
	f.commit(material, "metallic: 1\nroughness: 0\n", "diorama.yaml", "diorama: 1\nitems:\n  - name: coin\n")
	f.git(0, "merge", "--no-edit", "theirs")
	f.expect(f.read(game+"/"+material), "metallic: 1\nroughness: 1\n")
	f.expect(f.read(game+"/rock.obj.meta"), "scale: 2\n", "up_axis: z\n")
	f.expect(f.read(game+"/diorama.yaml"), "- name: coin\n  - name: gem\n")
	f.diorama(0, "check", "--strict", game)
}

func TestCheckReportsEachSmallFileThatIsBrokenOrInConflict(t *testing.T) {
	const material = "unused.material.yaml"
	f := repository(t, material, "roughness: 0\n")
	f.onTheirs(func() {}, material, "roughness: 0.2\n", "diorama.yaml", "name: B\n")
	f.commit(material, "roughness: 0.1\n", "diorama.yaml", "name: A\n", "a.png.meta", "scale: big\n", "b.png.meta", "<<<<<<< HEAD\n")
	f.git(1, "merge", "theirs")
	problems, _ := f.diorama(1, "check", game)
	f.expect(problems, material+":3:5: unresolved merge conflict in roughness", "diorama.yaml:3:5: unresolved merge conflict in name",
		`a.png.meta:1:8: scale cannot be "big"`, "b.png.meta:1:1: unresolved merge conflict")
}

func TestACrissCrossMergeConflictsAgain(t *testing.T) {
	f := repository(t)
	f.onTheirs(func() { f.edit("select Cube", "set name Crate") })
	f.edit("select Cube", "set name Box")
	f.commit()
	f.git(0, "tag", "first")
	f.git(0, "merge", "--strategy=ours", "--no-edit", "theirs")
	f.onTheirs(func() { f.git(0, "merge", "--strategy=ours", "--no-edit", "first") })
	f.git(1, "merge", "theirs")
	f.expect(f.read(scene), "ours: Box\n    theirs: Crate\n")
}

func TestTheirWorkArrivesWhenTheDriverIsGoneOrCannotRead(t *testing.T) {
	f := repository(t)
	f.onTheirs(func() { f.edit("create cube Theirs") }, "diorama.yaml", "name: [\n")
	f.edit("create cube Ours")
	f.commit("diorama.yaml", "name: A\n")
	f.expect(f.git(1, "merge", "theirs"), "merged by lines instead")
	f.expect(f.read(game+"/diorama.yaml"), "name: A\n", "name: [\n")

	f.git(0, "merge", "--abort")
	f.git(0, "config", "merge.diorama.driver", strings.Replace(f.git(0, "config", "merge.diorama.driver"), f.self(), "/gone/diorama", 1))
	f.git(1, "merge", "theirs")
	f.expect(f.read(scene), "<<<<<<< ours", "name: Ours", "name: Theirs")
}

func TestDoctorNoticesACloneThatNeedsMending(t *testing.T) {
	f := repository(t)
	current := strings.TrimSpace(f.git(0, "config", "merge.diorama.driver"))
	for advice, spoil := range map[string]func(){
		"has no merge driver": func() { f.git(0, "config", "--remove-section", "merge.diorama") },
		"older Diorama":       func() { f.git(0, "config", "merge.diorama.driver", "'"+f.self()+"' merge --path=%P -- %O %A %B") },
		"no longer there":     func() { f.git(0, "config", "merge.diorama.driver", strings.Replace(current, f.self(), "/gone", 1)) },
		"does not send *.material.yaml": func() {
			if err := os.WriteFile(filepath.Join(f.dir, game, ".gitattributes"), []byte("*.scene.yaml merge=diorama"), 0o666); err != nil {
				t.Fatal(err)
			}
		},
	} {
		spoil()
		report, _ := f.diorama(0, "doctor", game)
		f.expect(report, advice, "diorama install-merge-driver")
		f.run(0, "install-merge-driver\n", f.self(), "run", scene)
	}
	report, _ := f.diorama(0, "doctor", game)
	f.expect(report, "this clone merges scenes")
}
