package core

// SavedAt reports whether the file holds the scene as it is when that many steps are done.
func (d *Document) SavedAt(position int) bool {
	return d.path != "" && !d.Playing() && !d.differs && d.authored.history.StateAt(position) == d.saved
}
