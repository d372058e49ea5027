package scenefile

import "github.com/google/uuid"

// Strays follows the entities that stand at the top level because no prefab has
// supplied the member that the file names as their parent. The zero value is ready.
type Strays struct {
	// held are those whose parent is not written, since a scene without prefabs
	// could not be read with it. An undo may bring the prefabs back.
	held map[uuid.UUID]uuid.UUID
}

// Update brings a file's strays in step with its world's prefabs.
func (s *Strays) Update(f *File) {
	switch hasPrefabs := f.world.Prefabs.Len() > 0; {
	case !hasPrefabs && len(f.strays) > 0:
		s.held, f.strays = f.strays, nil
		f.respell(s.held)
	case hasPrefabs && s.held != nil:
		for id, parent := range s.held {
			f.setStray(id, parent)
		}
		f.respell(s.held)
		s.held = nil
	}
	f.adoptStrays()
}

// respell has the next write look at the entities again.
func (f *File) respell(strays map[uuid.UUID]uuid.UUID) {
	for id := range strays {
		f.world.Names.Mut(f.find(id))
	}
}

// adoptStrays puts strays under their members, where those have appeared.
func (f *File) adoptStrays() {
	w, found := f.world, false
	for id, parentID := range f.strays {
		_, exists := w.Find(parentID)
		found = found || exists && w.Parent(f.find(id)) == w.Root()
	}
	if !found {
		return
	}
	for e := range w.Children(w.Root()) {
		parentID, isStray := f.strays[w.ID(e)]
		if parent, exists := w.Find(parentID); isStray && exists && w.Place(e, parent, w.LastChild(parent)) == nil {
			delete(f.strays, w.ID(e))
		}
	}
}
