package core

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"slices"
	"sync/atomic"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/scene/prefab"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
)

// sceneReader reads texts of a document's scene into worlds of their own. Any goroutine may use it.
type sceneReader struct {
	name        string
	projectPath string
	registry    *engine.Registry
	library     *assets.Library
	newExpander func(*engine.World, *assets.Library, string) Expander
	progress    Progress
}

func (d *Document) reader() sceneReader {
	return sceneReader{name: d.Path(), projectPath: d.ProjectPath(), registry: d.authored.world.Registry, library: d.library, newExpander: d.editor.Hooks.NewExpander}
}

// open returns a scene that has to be closed.
func (r sceneReader) open(text []byte, selectionVersion *uint64) (_ *scene, err error) {
	s := newScene(engine.NewWorld(r.registry), selectionVersion)
	options := scenefile.Options{Progress: r.progress}
	if r.newExpander != nil {
		s.expander = r.newExpander(s.world, r.library, r.projectPath)
		options.Expand = s.expander.Sync
	}
	if text == nil {
		s.text = scenefile.New(s.world)
	} else if s.text, err = scenefile.Open(r.name, text, s.world, options); err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

func (r sceneReader) parse(text []byte) (*engine.World, *scenefile.File, error) {
	s, err := r.open(text, new(uint64))
	if err != nil {
		return nil, nil, err
	}
	s.close()
	return s.world, s.text, nil
}

func (r sceneReader) merge(base, ours, theirs []byte) ([]byte, int, error) {
	return prefab.Merging(r.library, r.registry).Merge(
		scenefile.Source{Name: r.name + " (as last read)", Data: base},
		scenefile.Source{Name: r.name + " (unsaved)", Data: ours},
		scenefile.Source{Name: r.name, Data: theirs},
	)
}

// reloadRequest is all that reading a changed file needs. Any goroutine may use it.
type reloadRequest struct {
	sceneReader
	seen scenefile.Text
	// ours returns the scene's text. It is nil when there are no unsaved edits.
	ours func() ([]byte, error)
	// journalled is the text that the journal's next delta starts from.
	journalled []byte
}

// incoming is a file that was read again and merged, ready to become a step.
type incoming struct {
	stamp stamp
	err   error
	// unchanged says that the file is as last seen, and saved that it holds our edits exactly.
	unchanged, saved bool

	theirs, text    []byte // the file, and the scene once it is merged
	merged, differs bool
	conflicts       int
	baseline        *scenefile.Baseline
	record          diskRecord

	// The step makes the scene equal to world, or else performs change.
	world  *engine.World
	file   *scenefile.File
	change []byte
}

func (sf *sceneFile) reloadRequest() reloadRequest {
	return reloadRequest{sceneReader: sf.doc.reader(), seen: sf.seen, journalled: sf.doc.journal.text}
}

func (r reloadRequest) read() *incoming {
	in := &incoming{stamp: stampOf(r.name)}
	if in.unchanged, in.err = fileHolds(r.name, r.seen); in.err == nil && !in.unchanged {
		in.err = r.merge(in)
	}
	return in
}

func (r reloadRequest) merge(in *incoming) (err error) {
	if in.theirs, err = scenefile.ReadFile(r.name); err != nil {
		return err
	}
	if in.text, in.merged = in.theirs, r.ours != nil; in.merged {
		ours, err := r.ours()
		if err != nil {
			return err
		}
		in.saved = bytes.Equal(ours, in.theirs)
		if !in.saved {
			if in.text, in.conflicts, err = r.sceneReader.merge(r.seen.Bytes(), ours, in.theirs); err != nil {
				return err
			}
		}
	}
	in.differs, in.record = !bytes.Equal(in.theirs, in.text), newDiskRecord(r.journalled, in.theirs, in.text)
	if in.saved {
		return nil
	}
	world, file, err := r.parse(in.text)
	if err == nil {
		in.world, in.file, in.baseline = world, file, file.Baseline()
	}
	return err
}

func (in *incoming) apply(tx *Tx) error {
	if in.world != nil {
		return tx.matchWorld(in.world, in.file)
	}
	tx.forward = in.change
	return tx.replay(in.change)
}

func fileHolds(path string, want scenefile.Text) (bool, error) {
	file, err := os.Open(path)
	if err != nil {
		return false, err
	}
	same, err := want.IsIn(file)
	return same, errors.Join(err, file.Close())
}

// editLog lets another goroutine build a copy of the scene without looking at the
// world: it is the scene's text at some moment, and every change since.
type editLog struct {
	start   scenefile.Text // nil when no log is kept
	changes []loggedChange
	size    int
}

type loggedChange struct {
	change    []byte
	backwards bool
}

// maxLogSize bounds the changes between two saves that are kept twice.
const maxLogSize = 256 << 20

func (l *editLog) restart(d *Document, text scenefile.Text) {
	if *l = (editLog{}); d.editor.Interactive() {
		l.start = text
	}
}

func (l *editLog) add(change []byte, backwards bool) {
	if l.start == nil {
		return
	}
	l.changes, l.size = append(l.changes, loggedChange{change, backwards}), l.size+len(change)
}

// build returns the scene that the log describes.
func (l editLog) build(r sceneReader) (*scene, error) {
	s, err := r.open(l.start.Bytes(), new(uint64))
	for i := 0; err == nil && i < len(l.changes); i++ {
		if a, c := (applier{scene: s}), l.changes[i]; c.backwards {
			err = a.reverse(c.change)
		} else {
			err = a.replay(c.change)
		}
		s.refresh()
	}
	return s, err
}

// reloadJob reads, merges and compares in the background. It leaves the editor's
// goroutine only the operations that differ, so its share does not grow with the scene.
type reloadJob struct {
	logged int // how many of the log's changes the job knows
	// done is the share of the work that is behind it, in thousandths.
	done   atomic.Int32
	result atomic.Pointer[incoming]
}

// Reloading reports how much of a changed file has been read, from 0 to 1, while that goes on.
func (d *Document) Reloading() (done float64, busy bool) {
	if d.file.job == nil {
		return 0, false
	}
	return float64(d.file.job.done.Load()) / 1000, true
}

// followInBackground starts or finishes a reload, once no play is under way.
func (sf *sceneFile) followInBackground() (changed bool) {
	d := sf.doc
	if d.Playing() {
		return false
	}
	if job := sf.job; job != nil && job.result.Load() != nil {
		d.editor.Log.Error(sf.finishReload(job))
		changed = true
	}
	if sf.outdated && sf.job == nil {
		d.editor.Log.Error(sf.startReload())
	}
	return changed
}

func (sf *sceneFile) startReload() error {
	d := sf.doc
	sf.outdated = false
	if sf.edits.start == nil {
		text, err := d.authored.text.Text()
		if err != nil {
			return err
		}
		sf.edits.restart(d, text)
	}
	job, log, request, dirty, wake := &reloadJob{logged: len(sf.edits.changes)}, sf.edits, sf.reloadRequest(), sf.dirty(), d.editor.Wake
	sf.job = job
	go func() {
		job.result.Store(job.run(request, log, dirty, wake))
		wake()
	}()
	return nil
}

func (job *reloadJob) run(request reloadRequest, log editLog, dirty bool, wake func()) *incoming {
	// The scene is parsed twice: as it is now, and as it is to be.
	passes := 0
	request.progress = func(done, total int) {
		if now := int32(passes*450 + done*450/total); now >= job.done.Load()+10 {
			job.done.Store(now)
			wake()
		}
		if done == total {
			passes++
		}
	}
	var ours *scene
	build := func() (err error) {
		if ours == nil {
			ours, err = log.build(request.sceneReader)
		}
		return err
	}
	if dirty {
		request.ours = func() ([]byte, error) {
			if err := build(); err != nil {
				return nil, err
			}
			return ours.text.Bytes()
		}
	}
	in := request.read()
	if in.world != nil {
		if in.err = build(); in.err == nil {
			tx := &Tx{applier: applier{scene: ours}}
			in.err = tx.matchWorld(in.world, in.file)
			in.change = tx.forward
		}
		in.world, in.file = nil, nil
	}
	return in
}

func (sf *sceneFile) finishReload(job *reloadJob) error {
	d := sf.doc
	in, later := job.result.Load(), slices.Clone(sf.edits.changes[job.logged:])
	sf.job = nil
	switch {
	case errors.Is(in.err, fs.ErrNotExist), d.settings.misfit:
		return errors.Join(d.workspace.followRoot(), sf.reload())
	case in.err != nil, in.unchanged, len(later) == 0:
		return sf.noteProblem(sf.takeIn(in))
	case in.saved || !independent(d.authored.world.Registry, in.change, later):
		sf.outdated = true
		return nil
	}
	in.merged, in.differs, in.record.overtaken = true, true, true
	defer d.workspace.batch()()
	if err := sf.takeIn(in); err != nil {
		return sf.noteProblem(err)
	}
	for _, c := range later {
		sf.edits.add(c.change, c.backwards)
	}
	return sf.noteProblem(nil)
}

// independent reports whether a change and the edits that were made while it was
// being worked out give the same scene in either order.
func independent(r *engine.Registry, change []byte, edits []loggedChange) bool {
	theirs, theyRearrange := entitiesOf(r, change)
	for _, edit := range edits {
		ours, weRearrange := entitiesOf(r, edit.change)
		if weRearrange && theyRearrange {
			return false
		}
		for id := range ours {
			if theirs[id] {
				return false
			}
		}
		// A despawn names only the top of what it removes.
		if ours[removal] && len(theirs) > 0 || theirs[removal] && len(ours) > 0 {
			return false
		}
	}
	return true
}

// removal stands among a change's entities when it deletes any.
var removal = uuid.Max

func entitiesOf(r *engine.Registry, change []byte) (ids map[uuid.UUID]bool, rearranges bool) {
	ids = map[uuid.UUID]bool{}
	for d, o := (decoder{data: change, registry: r}), (op{}); len(d.data) > 0; {
		if d.op(&o); o.code.isFile() {
			continue
		}
		ids[o.id], rearranges = true, rearranges || o.code == opSpawn || o.code == opPlace
		if o.code == opDespawn {
			ids[removal] = true
		}
	}
	return ids, rearranges
}
