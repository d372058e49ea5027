package scenefile

// AdoptStrays puts the entities that stand at the top level for want of a prefab
// member under that member, where it has appeared since. The text stays the same.
func (f *File) AdoptStrays() {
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
