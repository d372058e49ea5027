package core

import (
	"bytes"
	"maps"
	"os"
	"slices"
	"sync/atomic"

	"github.com/diorama-editor/diorama/internal/asset/catalog"
	"github.com/diorama-editor/diorama/internal/scene/project"
)

// heldConflicts finds the conflicts that git's merges left in a project's materials,
// .meta files and diorama.yaml.
type heldConflicts struct {
	// files holds each file that has been seen with conflicts, as it was last read.
	files map[string]*heldFile

	index    *catalog.Index // the last one that was searched
	searched map[string]stamp
	busy     bool
	found    atomic.Pointer[[]string]
}

type heldFile struct {
	content   []byte
	conflicts []FileConflict
}

func listsConflicts(content []byte) bool {
	return bytes.HasPrefix(content, []byte("conflicts:")) || bytes.Contains(content, []byte("\nconflicts:"))
}

func (h *heldConflicts) list(d *Document) (all []FileConflict) {
	if !d.InProject() {
		return nil
	}
	h.search(d)
	for _, path := range slices.Sorted(maps.Keys(h.files)) {
		content, _ := d.workspace.readAsShown(d, path) // one that has gone has none
		file := h.files[path]
		if !sameContent(content, file.content) {
			*file = heldFile{content: content}
			if parsed, err := project.Open(path, content); err == nil {
				for _, c := range parsed.Conflicts() {
					file.conflicts = append(file.conflicts, yamlConflictOf(path, c))
				}
			}
		}
		all = append(all, file.conflicts...)
	}
	return all
}

// search looks through the files again when the project has changed. A window does so in the background.
func (h *heldConflicts) search(d *Document) {
	files := catalog.Of(d.library.FS())
	if h.files == nil {
		h.files, h.searched = map[string]*heldFile{project.FileName: {}}, map[string]stamp{}
	}
	if !d.editor.Interactive() {
		h.searchIndex(files, files.Index())
	} else if index := files.Ready(); index != nil && index != h.index && !h.busy {
		h.index, h.busy = index, true
		go func() {
			if h.searchIndex(files, index) {
				d.editor.Wake()
			}
		}()
	}
	if found := h.found.Swap(nil); found != nil {
		h.busy = false
		for _, path := range *found {
			h.files[path] = &heldFile{}
		}
	}
}

func (h *heldConflicts) searchIndex(files *catalog.Catalog, index *catalog.Index) (news bool) {
	var found []string
	for _, entry := range index.Entries {
		name := entry.Path
		if entry.Type != catalog.Material {
			if name += catalog.MetaSuffix; index.Meta(entry.Path).Format == 0 {
				continue
			}
		}
		now := stampOf(files.DiskPath(name))
		if now.equal(h.searched[name]) {
			continue
		}
		h.searched[name] = now
		if content, err := os.ReadFile(files.DiskPath(name)); err == nil && listsConflicts(content) {
			found = append(found, name)
		}
	}
	h.found.Store(&found)
	return found != nil
}
