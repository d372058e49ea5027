package core

import (
	"errors"
	"path"
	"strings"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
	"github.com/diorama-editor/diorama/internal/scene/project"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
)

// FileKind describes a type of file that steps edit beside the scene. The editor
// gives every such file undo, a journal, merging and saving; the kind supplies
// what depends on the format. Content is never changed in place, and nil stands
// for no file.
type FileKind struct {
	// Suffix ends the names of its files, in any letter case.
	Suffix string
	// Merge brings the changes from base to theirs into ours. Where both changed one
	// thing, ours stays and a conflict is listed. Base may be nil.
	Merge func(d *Document, path string, base, ours, theirs []byte) (merged []byte, conflicts []FileConflict, err error)
	// Resolve puts one side of a conflict in place.
	Resolve func(d *Document, path string, content []byte, c FileConflict, side scenefile.Side) ([]byte, error)

	// The rest is optional.

	// Summary says in a few words what choosing a side means.
	Summary func(c FileConflict, side scenefile.Side) string
	// Held lists the conflicts that git's merges left inside files of the kind.
	// It runs on every frame. Resolve must take such a conflict out of the content.
	Held func(d *Document) []FileConflict
	// Decode and Encode convert between the file and the content that steps edit
	// and the library shows. Decode gets nil for a missing file, and Encode returns
	// nil to have the file removed.
	Decode, Encode func([]byte) ([]byte, error)
	// Locate is for a file without an id of its own, whose references hold the id
	// of an asset that it belongs to. It returns the file's path, given the asset's
	// present one and the path in the reference.
	Locate func(asset, written string) string
	// FixedLayout says that a byte always means the same at its offset, so that a
	// step need hold only the ranges that it changed.
	FixedLayout bool
	// SavedAtOnce writes the file after each step, undo and redo, without a save.
	SavedAtOnce bool
}

// RegisterFileKind adds a kind of file. Call it before opening a document.
func (ed *Editor) RegisterFileKind(kind FileKind) { ed.fileKinds = append(ed.fileKinds, &kind) }

// opaqueKind is that of files such as images, which cannot be merged.
var opaqueKind = &FileKind{}

func (ed *Editor) kindOf(name string) *FileKind {
	best := opaqueKind
	for _, kind := range ed.fileKinds {
		if at := len(name) - len(kind.Suffix); at >= 0 && len(kind.Suffix) > len(best.Suffix) && strings.EqualFold(name[at:], kind.Suffix) {
			best = kind
		}
	}
	if best.Suffix == project.FileName && path.Base(name) != project.FileName {
		return opaqueKind
	}
	return best
}

// MetaOf returns the reference by which steps edit an asset's import settings.
func MetaOf(asset assets.Ref) assets.Ref {
	return assets.Ref{Path: asset.Path + catalog.MetaSuffix, ID: asset.ID}
}

func (k *FileKind) decode(onDisk []byte) ([]byte, error) {
	if k.Decode == nil {
		return onDisk, nil
	}
	return k.Decode(onDisk)
}

func (k *FileKind) encode(content []byte) ([]byte, error) {
	if k.Encode == nil {
		return content, nil
	}
	return k.Encode(content)
}

var errUnmergeable = errors.New("files of its kind cannot be merged")

// merge spares the kind the cases in which only one side changed.
func (k *FileKind) merge(d *Document, path string, base, ours, theirs []byte) ([]byte, []FileConflict, error) {
	switch {
	case sameContent(base, ours):
		return theirs, nil, nil
	case sameContent(base, theirs), sameContent(ours, theirs), theirs == nil:
		return ours, nil, nil
	case ours == nil:
		return theirs, nil, nil
	case k.Merge == nil:
		return nil, nil, errUnmergeable
	}
	return k.Merge(d, path, base, ours, theirs)
}

// carry is merge for where ours simply stays if the two cannot be merged.
func (k *FileKind) carry(d *Document, path string, base, ours, theirs []byte) []byte {
	if merged, _, err := k.merge(d, path, base, ours, theirs); err == nil {
		return merged
	}
	return ours
}

// sameContent tells an empty file from a missing one.
func sameContent(a, b []byte) bool { return (a == nil) == (b == nil) && string(a) == string(b) }
