package engine

import (
	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
)

// AssetKinds says which of a world's assets to load. Combine them with |.
type AssetKinds uint8

// The kinds of asset that a world uses.
const (
	ModelAssets   AssetKinds = 1 << iota // what is drawn
	ClipAssets                           // the files that animators take clips from
	SurfaceAssets                        // materials and their images
	SkyAssets                            // the environment map
)

// LoadedAsset is the outcome of loading one asset of a world.
type LoadedAsset struct {
	Ref   assets.Ref
	User  ecs.Entity    // one of the entities that use it
	Model *assets.Model // when it is a model that could be read
	// Err says why the file cannot be loaded now, and Usable that an earlier version could.
	Err    error
	Usable bool
}

// maxLoadRounds bounds the chain of generators whose pieces depend on loaded assets.
const maxLoadRounds = 8

// LoadAssets waits until the world's assets of those kinds have loaded or failed,
// and until its pieces are up to date with them. It lists each asset once.
func (w *World) LoadAssets(library *assets.Library, kinds AssetKinds) []LoadedAsset {
	w.Generate(library)
	for round := 1; ; round++ {
		r := requests{library: library, kinds: kinds, seen: map[request]bool{}}
		r.world(w)
		library.Wait()
		pieces := w.Pieces.Version()
		if w.Generate(library); w.Pieces.Version() != pieces && round < maxLoadRounds {
			continue
		}
		loaded := make([]LoadedAsset, len(r.outcomes))
		for i, outcome := range r.outcomes {
			loaded[i] = outcome()
		}
		return loaded
	}
}

// requests starts the loading of assets.
type requests struct {
	library  *assets.Library
	kinds    AssetKinds
	seen     map[request]bool
	outcomes []func() LoadedAsset
}

type request struct {
	ref       assets.Ref
	assetType string
}

func (r *requests) world(w *World) {
	var last *Drawing
	for e := range w.Drawn() {
		if piece := w.Pieces.Get(e); piece == nil {
			d, _ := w.Drawing(e)
			r.drawing(e, &d)
		} else if piece.Drawing != last {
			last = piece.Drawing
			r.drawing(piece.owner, last)
		}
	}
	if r.kinds&ClipAssets != 0 {
		for e, animator := range w.Animators.All() {
			ask(r, e, animator.Source, "model", r.library.Model)
			for source := range animator.Sources.All() {
				ask(r, e, source, "model", r.library.Model)
			}
		}
	}
	if r.kinds&SkyAssets != 0 {
		ask(r, w.root, Setting[Environment](w).Map, "image", r.library.Image)
	}
}

func (r *requests) drawing(e ecs.Entity, d *Drawing) {
	if r.kinds&ModelAssets != 0 {
		ask(r, e, d.Mesh.Asset, "model", r.library.Model)
	}
	if r.kinds&SurfaceAssets == 0 {
		return
	}
	for _, slot := range d.Slots {
		ask(r, e, slot.Asset, "material", r.library.Material)
	}
	if d.Material != nil {
		r.material(e, d.Material)
	}
	if d.Layers != nil {
		for i := range d.Layers {
			r.material(e, &d.Layers[i])
		}
	}
}

func (r *requests) material(e ecs.Entity, m *Material) {
	if ask(r, e, m.Asset, "material", r.library.Material); m.Asset.IsZero() {
		ask(r, e, m.Texture, "image", r.library.Image)
		ask(r, e, m.NormalMap, "image", r.library.Image)
	}
}

func ask[T any](r *requests, user ecs.Entity, ref assets.Ref, assetType string, open func(assets.Ref) *assets.Handle[T]) {
	if ref.IsZero() || r.seen[request{ref, assetType}] {
		return
	}
	r.seen[request{ref, assetType}] = true
	handle := open(ref)
	r.outcomes = append(r.outcomes, func() LoadedAsset {
		model, _ := any(handle.Get()).(*assets.Model)
		return LoadedAsset{Ref: ref, User: user, Model: model, Err: handle.Err(), Usable: handle.Get() != nil}
	})
}
