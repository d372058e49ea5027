package scenefile

import "maps"

// Baseline is a text that is ready to become the one that a [File] patches.
// Making one costs as much as the text has entities; adopting it costs nothing.
type Baseline struct{ file File }

// Baseline returns the file's opened text. It does not hold on to the world.
func (f *File) Baseline() *Baseline {
	records := make([]record, len(f.records))
	for i, r := range f.records {
		records[i] = record{id: r.id, derived: r.derived}
	}
	return &Baseline{File{layout: f.layout, missingParents: maps.Clone(f.missingParents), warnings: f.warnings, records: records}}
}

// Adopt makes b the text to patch, after a reload or a merge. Entities are
// matched by id. A baseline can be adopted once.
func (f *File) Adopt(b *Baseline) {
	f.layout, f.missingParents, f.warnings, f.records = b.file.layout, b.file.missingParents, b.file.warnings, b.file.records
	f.patches, f.added = nil, nil
}

// AdoptText is Adopt for the text of an earlier state of the same scene. Entities
// whose parent is missing stay as they are now.
func (f *File) AdoptText(text []byte) error {
	earlier, err := f.reread(text)
	if err != nil {
		return err
	}
	earlier.Close()
	earlier.missingParents = f.missingParents
	f.Adopt(earlier.Baseline())
	return nil
}

// FollowRegistry must be called once the world has been given another registry.
func (f *File) FollowRegistry() {
	f.watcher.Close()
	f.watcher = f.world.Watch()
	f.Adopt(f.Baseline())
}
