package core

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"slices"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/editor/internal/journal"
	"github.com/diorama-editor/diorama/internal/scene/project"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
	"github.com/diorama-editor/diorama/undo"
)

// replayer rebuilds a document from its journal's records.
type replayer struct {
	editor    *Editor
	recovery  Recovery
	savesLeft int

	from origin
	doc  *Document // without a scene until recordText
	// text is the last content of the scene's file that the journal has held.
	text []byte
	// rebased is set while the document's baseline has yet to be parsed. Of many reloads, only the last needs that.
	rebased bool
}

func (r *replayer) run(file *journal.Journal) (*Document, error) {
	err := file.Replay(r.record)
	switch {
	case err != nil:
	case r.doc == nil || r.doc.authored == nil:
		err = errDamaged
	default:
		err = errors.Join(r.adoptBaseline(), r.moveTo(r.recovery.last.origin))
	}
	if err != nil {
		if r.doc != nil {
			r.doc.release()
		}
		return nil, err
	}
	r.doc.file.edits = editLog{}
	return r.doc, nil
}

func (r *replayer) record(kind byte, payload []byte) error {
	if kind == recordOrigin {
		return json.Unmarshal(payload, &r.from)
	}
	if r.doc == nil {
		if err := r.begin(kind, payload); err != nil || kind == recordProject {
			return err
		}
	}
	d, in := r.doc, &decoder{data: payload}
	switch {
	case kind == recordFile:
		r.file(in)
		return in.err
	case kind == recordText && d.authored == nil:
		if r.text = payload; len(payload) == 0 {
			payload = nil
		}
		return d.readScene(d.Path(), payload, nil)
	case d.authored == nil:
		return errDamaged
	}
	switch kind {
	case recordStep:
		return r.step(in)
	case recordUndo, recordRedo:
		return d.cross(d.authored, kind)
	case recordSave, recordPlace:
		return r.place(payload, kind == recordSave)
	case recordWholeDisk:
		onDisk, text := in.text(), in.data
		if len(text) == 0 {
			text = onDisk
		}
		r.disk(onDisk, text, false)
	case recordDisk:
		in.text()
		onDisk := in.delta(r.text)
		if text := in.delta(onDisk); in.flag() {
			r.disk(onDisk, text, in.flag())
		} else {
			r.text = onDisk
			d.file.noteSaved(scenefile.Text{onDisk})
		}
	case recordProject:
		d.settings.latest = payload
		return errors.Join(r.adoptBaseline(), d.settings.use(payload))
	case recordHistory:
		return r.history(in)
	default:
		return errDamaged
	}
	return in.err
}

// begin makes the document, with the declarations that the journal began with if it has them.
func (r *replayer) begin(kind byte, payload []byte) (err error) {
	from := r.present(r.from)
	if kind != recordProject {
		if payload, _, err = readDisk(from.Root, project.FileName); err != nil {
			return err
		}
	}
	if r.doc, err = r.editor.newDocument(from, payload); err == nil {
		r.doc.workspace.replayed = map[assets.Ref]string{}
	}
	return err
}

// present returns where a place of the journal's is now.
func (r *replayer) present(at origin) origin {
	last, now := r.recovery.last.origin, r.recovery.now
	if at == last {
		at = now
	} else if _, err := os.Stat(at.Root); at.Root != "" && (err != nil || at.Root == last.Root) {
		at = at.rebased(at.Root, now.Root)
	}
	if _, err := os.Stat(at.Root); err != nil {
		at.Root = "" // the edits are still worth having without the assets
	}
	return at
}

func (r *replayer) moveTo(at origin) error {
	at = r.present(at)
	r.doc.workspace.root = at.Root
	return r.doc.moveTo(at)
}

func (d *decoder) stepHead() undo.Step {
	step := undo.Step{Name: string(d.text()), Before: slices.Clone(d.text())}
	if step.After = step.Before; d.flag() {
		step.After = slices.Clone(d.text())
	}
	return step
}

func (r *replayer) step(in *decoder) error {
	d, s, step := r.doc, r.doc.authored, in.stepHead()
	a := applier{doc: d, scene: s}
	if err := errors.Join(in.err, a.replay(in.data)); err != nil {
		return err
	}
	before := s.history.State()
	step.Change = a.back
	s.history.Push(step)
	d.noteStep(before, &a, in.data, false)
	s.refresh()
	s.selection.restore(step.After)
	return nil
}

func (r *replayer) file(in *decoder) {
	ws, named, present := r.doc.workspace, assets.Ref{ID: in.id()}, assets.Ref{ID: in.id()}
	named.Path, present.Path = string(in.text()), string(in.text())
	if former := string(in.text()); ws.files[former] != nil {
		ws.setOverlay(former, nil)
		delete(ws.files, former)
	}
	disk, content := in.versions()
	f := ws.add(present, disk)
	f.show(content)
	f.credit(r.doc, disk)
	if ws.replayed[named] = present.Path; named.Path != present.Path {
		ws.noteMove(named.Path, present.Path)
	}
}

// place follows a save or a move. The saved text is needed only of the last save, as the base for a merge.
func (r *replayer) place(payload []byte, saved bool) error {
	var to place
	if err := json.Unmarshal(payload, &to); err != nil {
		return err
	}
	d := r.doc
	if err := r.moveTo(to.origin); err != nil || !saved {
		return err
	}
	for _, f := range d.workspace.files {
		f.disk = f.content
		clear(f.shares)
	}
	var text scenefile.Text
	if r.savesLeft--; r.savesLeft <= 0 {
		onDisk, err := scenefile.ReadFile(r.recovery.Path)
		if text = (scenefile.Text{onDisk}); err != nil || hashOf(text) != to.Hash {
			if err := r.adoptBaseline(); err != nil {
				return err
			}
			if text, err = d.authored.text.Text(); err != nil {
				return err
			}
		}
	}
	d.file.noteSaved(text)
	return nil
}

func (r *replayer) disk(onDisk, text []byte, overtaken bool) {
	r.text, r.rebased = onDisk, true
	r.doc.file.noteReloaded(onDisk, text, overtaken || !bytes.Equal(onDisk, text))
	if r.doc.authored.world.Prefabs.Len() > 0 && len(text) < smallScene {
		_ = r.adoptBaseline() // a failure shows again at the end
	}
}

// smallScene is the size up to which each reload is parsed as it is replayed. Only
// the text says which member a child belongs under while its prefab is missing.
const smallScene = 1 << 20

func (r *replayer) adoptBaseline() error {
	if !r.rebased {
		return nil
	}
	_, file, err := r.doc.reader().parse(r.doc.file.baseline)
	if err == nil {
		r.doc.authored.text.Adopt(file.Baseline())
		r.rebased = false
	}
	return err
}

func (r *replayer) history(in *decoder) error {
	d, history := r.doc, r.doc.authored.history
	seen, hasBaseline := in.delta(r.text), in.flag()
	baseline, selection := in.delta(r.text), in.text()
	position, saved := in.number(), in.number()
	for len(in.data) > 0 {
		step := in.stepHead()
		step.Change = slices.Clone(in.text())
		history.Push(step)
	}
	if in.err != nil || position > history.Len() || saved > history.Len()+1 {
		return errDamaged
	}
	for history.Position() > position {
		_, _ = history.Undo(func(change []byte) ([]byte, error) { return change, nil }) // the steps are stored as they stand
	}
	d.file.seen = scenefile.Text{seen}
	d.file.markSaved(history.StateAt(max(saved-1, 0)), saved == 0)
	d.authored.selection.restore(selection)
	if !hasBaseline {
		return nil
	}
	d.file.baseline = baseline
	return d.authored.text.AdoptText(baseline)
}
