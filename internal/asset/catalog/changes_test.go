package catalog

import (
	"slices"
	"testing"

	"github.com/diorama-editor/diorama/internal/asset/vfs"
	"github.com/diorama-editor/diorama/internal/test/assettest"
)

func TestASavedTileIsAChangeThoughItIsNoAsset(t *testing.T) {
	dir := assettest.NewDir(t)
	dir.WriteText("land/height_0_0.tile", "flat")
	c := New(vfs.Disk(dir.Root), Options{})
	c.Index()
	_, _, mark := c.Changes(0)
	dir.WriteText("land/height_0_0.tile", "hilly")
	c.noticed([]string{c.DiskPath("land/height_0_0.tile")})
	if paths, _, _ := c.Changes(mark); !slices.Contains(paths, "land/height_0_0.tile") {
		t.Errorf("the changes are %q", paths)
	}
}
