package engine

// SetRegistry gives the world another registry, which must differ from its own
// only in declared components. Entities lose those components, and the root gets
// the new registry's settings with their defaults. A [Watcher] made earlier does
// not see components that are new. After an error the world is as it was.
func (w *World) SetRegistry(r *Registry) error {
	columns := make([]column, len(r.schemas))
	for i, s := range r.schemas {
		if i < len(w.columns) && w.Registry.schemas[i] == s {
			columns[i] = w.columns[i]
			continue
		}
		var err error
		if columns[i], err = s.newColumn(w.ECS); err != nil {
			return err
		}
	}
	for i, s := range w.Registry.schemas {
		if i < len(r.schemas) && r.schemas[i] == s {
			continue
		}
		for old := w.columns[i]; len(old.Entities()) > 0; {
			old.Remove(old.Entities()[0])
		}
	}
	w.Registry, w.columns = r, columns
	for _, s := range r.schemas {
		if s.Setting && !w.Has(w.root, s) {
			w.Add(w.root, s)
		}
	}
	return nil
}
