package core

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/scene/project"
)

// projectSettings keeps a document in step with diorama.yaml.
type projectSettings struct {
	doc *Document
	*project.Project
	// text is the file as it is in use, and latest as it was last looked at.
	text, latest []byte
	// misfit is set while latest declares components that the scene's values do not fit.
	misfit bool
}

// Project returns what diorama.yaml says. Each change to the file gives a new value.
func (d *Document) Project() *project.Project { return d.settings.Project }

// parseProject also returns the editor's components with the project's added.
func (ed *Editor) parseProject(root string, text []byte) (*project.Project, *engine.Registry, error) {
	registry := ed.options.Registry.Clone()
	p, err := project.Parse(filepath.Join(root, project.FileName), text, registry)
	return p, registry, err
}

// CheckProject says why the open scenes of the project could not use text as their diorama.yaml.
func (d *Document) CheckProject(text []byte) error {
	p, registry, err := d.editor.parseProject("", text)
	for _, tab := range d.workspace.documents {
		if err == nil && !p.DeclaresSame(tab.Project()) {
			_, err = tab.settings.readWith(registry)
		}
	}
	return err
}

// follow applies diorama.yaml once it has changed, here or on disk.
func (ps *projectSettings) follow() {
	d := ps.doc
	text := d.workspace.projectFile().content
	if d.Playing() || sameContent(text, ps.latest) {
		return
	}
	ps.latest = text
	err := ps.use(text)
	if ps.misfit = errors.Is(err, errMisfit); err != nil {
		d.editor.Log.Error(fmt.Errorf("%w\n%s goes on with the project's settings as they were", err, d.Title()))
	} else if warnings := ps.Warnings; len(warnings) > 0 {
		d.editor.Log.Warn("%v", warnings)
	}
}

// reloadWithProject tries the latest declarations again once the scene's file has
// been looked at, which may have failed. A pull can bring a scene and declarations
// that only fit each other, so the scene is then taken in with none in between.
func (sf *sceneFile) reloadWithProject(failure error) error {
	d := sf.doc
	former := d.settings.text
	if d.Playing() {
		return failure
	}
	if failure != nil && d.settings.use(nil) == nil {
		failure = sf.readAndTakeIn()
	}
	if d.settings.misfit = d.settings.use(d.settings.latest) != nil; d.settings.misfit {
		return errors.Join(failure, d.settings.use(former))
	}
	return failure
}

var errMisfit = errors.New("does not fit the components that " + project.FileName + " declares")

func (ps *projectSettings) use(text []byte) error {
	d := ps.doc
	p, registry, err := d.editor.parseProject(d.Root(), text)
	if err != nil {
		return err
	}
	if p.DeclaresSame(d.Project()) {
		p.Declared = d.Project().Declared // the world holds these
	} else if err := ps.redeclare(registry); err != nil {
		return err
	}
	ps.Project, ps.text = p, text
	d.journal.recordProject(text)
	return nil
}

// readWith returns the scene as it would be if it were saved and opened with another registry.
func (ps *projectSettings) readWith(registry *engine.Registry) (*engine.World, error) {
	d := ps.doc
	text, err := d.authored.text.Bytes()
	if err != nil {
		return nil, err
	}
	reader := d.reader()
	reader.registry, reader.name = registry, d.Title()+SceneSuffix
	w, _, err := reader.parse(text)
	if err != nil {
		return nil, fmt.Errorf("%s %w:\n%w", d.Title(), errMisfit, err)
	}
	return w, nil
}

// redeclare changes the world's declared components in place. Entities and the
// history stay: a step names its fields, and finds them again when it is undone.
func (ps *projectSettings) redeclare(registry *engine.Registry) error {
	d := ps.doc
	read, err := ps.readWith(registry)
	if err != nil {
		return err
	}
	s, w := d.authored, d.authored.world
	former := w.Registry.All()
	if err := w.SetRegistry(registry); err != nil {
		return err
	}
	unknown := engine.SchemaOf[engine.Unknown](registry)
	for _, e := range slices.Clone(w.With(unknown)) {
		w.Remove(e, unknown)
	}
	for _, schema := range registry.All() {
		if schema != unknown && slices.Contains(former, schema) {
			continue
		}
		for _, from := range read.With(schema) {
			if e, ok := w.Find(read.ID(from)); ok {
				copyComponent(w, e, read, from, schema)
			}
		}
	}
	s.text.FollowRegistry()
	d.renewExpander()
	d.file.cancelReload()
	d.file.edits = editLog{}
	d.selectionVersion++ // whatever lists the selection's components looks again
	return nil
}

func copyComponent(w *engine.World, e ecs.Entity, source *engine.World, from ecs.Entity, s *engine.Schema) {
	w.Add(e, s)
	for _, f := range s.Fields {
		w.Set(e, f, source.Get(from, f))
	}
}
