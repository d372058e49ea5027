package catalog

import (
	"strings"
	"testing"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/internal/asset/vfs"
	"github.com/diorama-editor/diorama/internal/base/yamltext"
	"github.com/diorama-editor/diorama/internal/test/assettest"
)

func identify(t testing.TB, c *Catalog, name string) uuid.UUID {
	id, err := c.Identify(name, uuid.Nil)
	if err != nil {
		t.Fatal(err)
	}
	return id
}

func projectWith(t testing.TB, files ...string) (*assettest.Dir, *Catalog) {
	dir := assettest.NewDir(t)
	for i := 0; i < len(files); i += 2 {
		dir.WriteText(files[i], files[i+1])
	}
	return dir, New(vfs.Disk(dir.Root), Options{Maintain: true})
}

func TestTwoClonesThatFirstUseOneAssetWriteTheSameMeta(t *testing.T) {
	left, a := projectWith(t, "rock.obj", "v")
	right, b := projectWith(t, "rock.obj", "v")
	id := identify(t, a, "rock.obj")
	if identify(t, b, "rock.obj") != id || string(left.Read("rock.obj.meta")) != string(right.Read("rock.obj.meta")) {
		t.Error("they differ")
	}
	left.Move("rock.obj", "moved.obj")
	a.Refresh()
	left.WriteText("rock.obj", "v")
	if identify(t, a, "rock.obj") == id || a.Index().Path(id) != "moved.obj" {
		t.Error("a new file took the id of the one that had its place")
	}
}

func TestAMovedFileIsNoCopyOfThePlaceThatItLeft(t *testing.T) {
	for _, overlaid := range []bool{false, true} {
		dir, c := projectWith(t, "a/rock.obj", "v")
		id := identify(t, c, "a/rock.obj")
		if c.Index(); overlaid {
			c.SetOverlay("a/rock.obj", []byte("w"))
			c.SetOverlay("a/rock.obj.meta", dir.Read("a/rock.obj.meta"))
		}
		dir.Move("a", "b")
		c.Refresh("b")
		c.Refresh()
		if meta, err := c.Meta("b/rock.obj"); meta.ID != id || err != nil || dir.Has("a") {
			t.Errorf("overlaid %v: the id went from %s to %s (%v), and the old folder is there: %v", overlaid, id, meta.ID, err, dir.Has("a"))
		}
	}
}

func TestBothIDsOfAMergedMetaFindTheAssetAfterAMove(t *testing.T) {
	ours, theirs := Meta{ID: uuid.New(), Path: "a.obj", Hash: "01"}, Meta{ID: uuid.New(), Path: "a.obj", Hash: "02", Settings: Settings{Scale: 2}}
	base, _ := OpenMeta("", nil)
	o, _ := OpenMeta("", ours.Encode(nil))
	th, _ := OpenMeta("", theirs.Encode(nil))
	data, conflicts := yamltext.Merge(base, o, th, MetaMergeRules(o, th))
	_, c := projectWith(t, "b/c.obj", "v", "b/c.obj.meta", string(data))
	if meta, err := c.Meta("b/c.obj"); conflicts != nil || err != nil || meta.ID != ours.ID || meta.Scale != 2 {
		t.Fatalf("%v in %s", err, data)
	}
	for _, id := range []uuid.UUID{ours.ID, theirs.ID} {
		if found, _, err := c.Resolve("elsewhere.obj", id); found != "b/c.obj" {
			t.Errorf("found %q, %v", found, err)
		}
	}
}

func TestTwoFilesThatBranchesGaveOneIDKeepTheirReferences(t *testing.T) {
	id := uuid.New()
	_, c := projectWith(t, "a.obj", "1", "a.obj.meta", string(Meta{ID: id, Path: "a.obj"}.Encode(nil)),
		"b.obj", "2", "b.obj.meta", string(Meta{ID: id, Path: "b.obj"}.Encode(nil)))
	c.Refresh()
	for _, name := range []string{"a.obj", "b.obj"} {
		if found, _, _ := c.Resolve(name, id); found != name {
			t.Errorf("%s leads to %s", name, found)
		}
	}
}

func TestEncodingKeepsAllThatDidNotChange(t *testing.T) {
	const text = "\ufeff# mine\r\ndiorama: 1\r\nid: '6f1c2a3e-8d54-4b0a-9c77-2e5f0a9b1d40'\r\nscale:  2.0 # cm\r\nup_axis: Z\r\nowner: me\r\n"
	meta, err := ParseMeta("m", []byte(text))
	meta.Scale = 3
	if got := string(meta.Encode([]byte(text))); err != nil || got != strings.Replace(text, "2.0", "3", 1) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestARepairDoesNotSaveUnsavedSettings(t *testing.T) {
	dir, c := projectWith(t, "a.obj", "v", "b.obj", "w")
	if err := c.IdentifyAll([]string{"a.obj", "b.obj"}); err != nil || !dir.Has("b.obj.meta") {
		t.Fatal(err)
	}
	c.SetOverlay("a.obj.meta", append(dir.Read("a.obj.meta"), "scale: 3\n"...))
	c.Refresh()
	dir.WriteText("a.obj", "longer")
	c.Refresh()
	if saved := string(dir.Read("a.obj.meta")); !strings.Contains(saved, "size: 6") || strings.Contains(saved, "scale") {
		t.Errorf("the file holds %s", saved)
	}
}
