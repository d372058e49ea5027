package assetops

import (
	"time"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/undo"
)

// evictEvery is how long an asset is kept at least after the scene has
// stopped using it, so that an undo finds it loaded.
const evictEvery = 30 * time.Second

// evictor frees the assets that a document no longer uses.
type evictor struct {
	last    time.Time
	version uint64
	edits   undo.State
	// rounds counts the evictions still to come. The first after a change only finds what is unused.
	rounds int
}

func (e *evictor) update(d *core.Document, now time.Time) (busy bool) {
	library := d.Library()
	// Memory grows only when something loads, so in a large scene an edit alone is not worth a look through it.
	edited := d.History().State() != e.edits && d.World().Len() <= maxRechecked
	if edited || library.Version() != e.version {
		e.version, e.edits, e.rounds = library.Version(), d.History().State(), 2
	}
	if now.Sub(e.last) < evictEvery || e.rounds == 0 || d.Editing() || d.Playing() {
		return false
	}
	e.last, e.rounds = now, e.rounds-1
	d.World().UseAssets(library)
	library.Evict()
	return false
}
