package preview

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/assetops"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/anim"
	"github.com/diorama-editor/diorama/internal/anim/humanoid"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
)

// animatorActions are the actions that change an entity's animator.
func animatorActions() []core.Action {
	hasClip := func(d *core.Document) bool { return hasSubject(d) && Of(d).main.clip != nil }
	return []core.Action{{
		Name: "use-clip", Title: "Use Clip in Animator", Menu: menu, Run: useClip, Enabled: hasClip,
		Help: "Sets the previewed entity's animator to the previewed clip, with its speed, mode, range and blend.",
	}, {
		Name: "use-layer", Usage: "[BONE...]", Title: "Use Clip as Layer", Menu: menu, Run: useLayer, Enabled: hasClip,
		Help: "Adds the previewed clip as an animation layer on those bones, by default the selected bone or a humanoid's upper body.",
	}, {
		Name: "add-clips", Usage: "FILE_OR_FOLDER...", Run: addClips,
		Help: "Adds files of clips, or every model in a folder, to the sources of the selected entities' animators.",
	}, {
		Name: "blend-gaits", Title: "Blend Idle, Walk and Run by Speed", Menu: menu, Run: blendGaits, Enabled: hasSubject,
		Help: "Makes the previewed entity's animator blend its clips for standing, walking and running by speed.",
	}}
}

// setAnimator gives an entity an animator if it has none, and sets some of its fields.
func setAnimator(tx *core.Tx, e ecs.Entity, fields map[string]engine.Value) error {
	schema := engine.SchemaOf[engine.Animator](tx.World().Registry)
	if !tx.World().Has(e, schema) {
		if err := tx.Add(e, schema); err != nil {
			return err
		}
	}
	for _, field := range schema.Fields {
		if value, ok := fields[field.Name]; ok && !value.Equal(tx.World().Get(e, field)) {
			if err := tx.Set(e, field, value); err != nil {
				return err
			}
		}
	}
	return nil
}

func rounded(v float64) engine.Value { return engine.FloatValue(core.Round(v)) }

func blendValue(members ...engine.BlendClip) engine.Value {
	list := engine.ListValue()
	for _, member := range members {
		list.List = append(list.List, engine.StructValue(engine.StringValue(member.Clip), rounded(member.At)))
	}
	return list
}

// chosen returns the preview of a document in which a clip is chosen.
func chosen(d *core.Document) (*Preview, error) {
	p, err := ready(d)
	if err == nil && p.main.clip == nil {
		err = errors.New("choose a clip first")
	}
	return p, err
}

// storedSource returns the reference to save for the file that the preview takes its clips from.
func (p *Preview) storedSource() (engine.Value, error) {
	if p.source.IsZero() || p.source == p.animator.Source {
		return engine.AssetValue(p.source), nil
	}
	source, err := p.doc.UseAsset(p.source.Path)
	return engine.AssetValue(source), err
}

func useClip(d *core.Document, _ core.Args) (any, error) {
	p, err := chosen(d)
	if err != nil {
		return nil, err
	}
	fields := map[string]engine.Value{
		"speed": rounded(p.Speed), "in_place": engine.BoolValue(p.InPlace),
		"loop": engine.BoolValue(p.Mode != anim.Once), "ping_pong": engine.BoolValue(p.Mode == anim.PingPong),
	}
	from, to := p.Range()
	if to == p.Duration() {
		to = 0
	}
	switch mixed := p.other.clip != nil && p.Mix > 0; {
	case p.whole:
		fields["parameter"] = rounded(p.Parameter)
	case mixed && (from != 0 || to != 0):
		return nil, errors.New("an animator cannot keep both a range and a blend; cut the range into a clip of its own, and blend that")
	case mixed:
		fields["clip"], fields["parameter"], fields["by_speed"] = engine.StringValue(""), rounded(p.Mix), engine.BoolValue(false)
		fields["blend"] = blendValue(engine.BlendClip{Clip: p.main.name}, engine.BlendClip{Clip: p.other.name, At: 1})
		fields["from"], fields["to"] = rounded(0), rounded(0)
	default:
		fields["clip"], fields["from"], fields["to"] = engine.StringValue(p.main.name), rounded(from), rounded(to)
	}
	return nil, d.Edit("Use Clip", func(tx *core.Tx) (err error) {
		if fields["source"], err = p.storedSource(); err != nil {
			return err
		}
		return setAnimator(tx, p.subject, fields)
	})
}

func useLayer(d *core.Document, args core.Args) (any, error) {
	p, err := chosen(d)
	if err != nil {
		return nil, err
	}
	bones, mask := args.Words, engine.ListValue()
	if len(bones) == 0 && p.Bone() != assets.None {
		bones = []string{p.bone}
	} else if len(bones) == 0 && p.rig.Humanoid().Method != humanoid.NotHumanoid {
		bones = []string{humanoid.Spine.String()}
	}
	for _, bone := range bones {
		if _, isRole := humanoid.ParseRole(bone); !isRole {
			if _, err := findNode(p.rig.Model, bone); err != nil {
				return nil, err
			}
		}
		mask.List = append(mask.List, engine.StringValue(bone))
	}
	return nil, d.Edit("Use Clip as Layer", func(tx *core.Tx) error {
		source, err := p.storedSource()
		if err != nil {
			return err
		}
		field := engine.SchemaOf[engine.AnimationLayers](tx.World().Registry).Field("layers")
		layer := engine.StructValue(slices.Clone(field.Elem.Default.List)...)
		for name, value := range map[string]engine.Value{
			"clip": engine.StringValue(p.main.name), "mask": mask, "speed": rounded(p.Speed), "loop": engine.BoolValue(p.Mode != anim.Once),
		} {
			layer.List[field.Elem.Field(name).Index()] = value
		}
		return errors.Join(
			setAnimator(tx, p.subject, map[string]engine.Value{"source": source}),
			tx.Set(p.subject, field, engine.ListValue(append(slices.Clone(tx.World().Get(p.subject, field).List), layer)...)))
	})
}

// gaits returns the names of the clips for standing, walking and running. One that is missing is empty.
func gaits(clips *anim.ClipSet) (names [3]string) {
	for i, words := range [][]string{{"idle"}, {"walk"}, {"run", "sprint", "jog"}} {
		if found := clips.Like(words...); found >= 0 {
			names[i] = clips.Clips[found].Name
		}
	}
	return names
}

// gaitFields make an animator blend by speed. speeds may leave the clips to their own.
func gaitFields(names [3]string, speeds [3]float64) map[string]engine.Value {
	var members []engine.BlendClip
	for i, name := range names {
		if name != "" {
			members = append(members, engine.BlendClip{Clip: name, At: speeds[i]})
		}
	}
	return map[string]engine.Value{"clip": engine.StringValue(""), "blend": blendValue(members...), "by_speed": engine.BoolValue(true)}
}

func blendGaits(d *core.Document, _ core.Args) (any, error) {
	p, err := ready(d)
	if err != nil {
		return nil, err
	}
	names, speeds := gaits(p.clips), [3]float64{}
	if names[1] == "" && names[2] == "" {
		return nil, errors.New("no clip is named like walk or run; list the clips in the animator's blend instead")
	}
	for i, name := range names[1:] {
		// Where no feet can be measured, a walk is taken to cover the model's length in a second, and a run twice that.
		if p.GroundSpeed(name) == 0 {
			speeds[i+1] = float64(i+1) * Extent(p.rig.Model, nil).Size()[2]
		}
	}
	return nil, d.Edit("Blend by Speed", func(tx *core.Tx) (err error) {
		fields := gaitFields(names, speeds)
		if fields["source"], err = p.storedSource(); err != nil {
			return err
		}
		return setAnimator(tx, p.subject, fields)
	})
}

func addClips(d *core.Document, args core.Args) (any, error) {
	if len(args.Words) == 0 {
		return nil, args.Usage()
	}
	if d.Selection().Len() == 0 {
		return nil, errors.New("select the character to add the clips to")
	}
	return nil, d.Edit("Add Clips", func(tx *core.Tx) error {
		for _, e := range d.Selection().Entities() {
			if err := AddClips(tx, e, args.Words...); err != nil {
				return err
			}
		}
		return nil
	})
}

// IsClips reports whether a path is a folder, or a file that is known to hold clips and no mesh.
func IsClips(d *core.Document, file string) bool {
	if !core.IsModel(file) {
		found, err := modelsIn(d, file)
		return err == nil && len(found) > 0
	}
	model := d.Library().Model(assets.Ref{Path: file}).Get()
	return model != nil && len(model.Clips) > 0 && model.Triangles() == 0
}

// RigOf returns the entity at or below e whose model can be animated, or zero.
func RigOf(d *core.Document, e ecs.Entity) ecs.Entity {
	const mostSearched = 100
	searched := 0
	for node := range d.World().Subtree(e) {
		if Of(d).modelOf(node) != nil {
			return node
		}
		if searched++; searched == mostSearched {
			break
		}
	}
	return 0
}

// mostSources bounds a folder of clips, which may be a wrong one by a slip.
const mostSources = 500

// modelsIn lists the model files in a folder of the project, or one given by its absolute path, and in those below it.
func modelsIn(d *core.Document, folder string) (found []string, err error) {
	files, root, prefix := d.Library().FS(), path.Clean(filepath.ToSlash(folder)), ""
	if filepath.IsAbs(folder) {
		files, root, prefix = os.DirFS(folder), ".", filepath.ToSlash(folder)
	} else if root != "." {
		root = assetops.Files(d).Spelling(root)
	}
	err = fs.WalkDir(files, root, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == root && !entry.IsDir():
			return fmt.Errorf("%s is neither a model nor a folder", folder)
		case name != root && catalog.Ignored(entry.Name()) && entry.IsDir():
			return fs.SkipDir
		case !entry.IsDir() && core.IsModel(name) && !catalog.Ignored(entry.Name()):
			found = append(found, path.Join(prefix, name))
		}
		if len(found) > mostSources {
			return fmt.Errorf("%s holds more than the limit of %d models", folder, mostSources)
		}
		return nil
	})
	return found, err
}

// AddClips adds files of clips, or the models in folders, to the sources of the rig at or below an entity. An
// animator that has nothing to play then walks: a character by its speed, and any other model on the spot.
func AddClips(tx *core.Tx, e ecs.Entity, paths ...string) error {
	d, w := tx.Document(), tx.World()
	if d.Editor().Scripted() {
		d.LoadAssets()
	}
	rig := RigOf(d, e)
	if rig == 0 && !w.Models.Has(e) {
		return fmt.Errorf("%s has no model to play clips on", w.Name(e))
	} else if rig == 0 {
		rig = e
	}
	var animator engine.Animator
	if own := w.Animators.Get(rig); own != nil {
		animator = *own
	}
	sources, added, err := withSources(d, w.Models.Get(rig).Asset, animator.Sources, paths)
	if err != nil {
		return err
	}
	fields, names := map[string]engine.Value{"sources": sources}, gaits(added)
	steered := slices.ContainsFunc([]ecs.Entity{e, rig, w.Parent(rig)}, func(e ecs.Entity) bool {
		character := w.Registry.Lookup("character")
		return character != nil && w.Has(e, character)
	})
	switch model := w.Geometry(rig, d.Library()); {
	case !animator.Blend.IsZero() || names[1] == "":
	case steered && names[0] != "" && model != nil && humanoid.Recognise(model).Method != humanoid.NotHumanoid:
		fields = gaitFields(names, [3]float64{})
		fields["sources"] = sources
	case !steered && animator.Clip == "":
		fields["clip"], fields["in_place"] = engine.StringValue(names[1]), engine.BoolValue(true)
	}
	tx.SetName("Add Clips to " + w.Name(e))
	return setAnimator(tx, rig, fields)
}

// withSources returns a list of sources with more files, and the clips that those are expected to hold.
func withSources(d *core.Document, own assets.Ref, sources engine.List[assets.Ref], paths []string) (list engine.Value, added *anim.ClipSet, err error) {
	list, added = engine.ListValue(), &anim.ClipSet{}
	resolved := func(ref assets.Ref) string {
		found, _, _ := d.Library().Resolve(ref)
		return found
	}
	listed := map[string]bool{resolved(own): true}
	for ref := range sources.All() {
		list.List, listed[resolved(ref)] = append(list.List, engine.AssetValue(ref)), true
	}
	for _, written := range paths {
		files := []string{written}
		if !core.IsModel(written) {
			if files, err = modelsIn(d, written); err == nil && len(files) == 0 {
				err = fmt.Errorf("%s holds no model files", written)
			}
		}
		for i := 0; i < len(files) && err == nil; i++ {
			var ref assets.Ref
			if ref, err = d.UseAsset(files[i]); err != nil || listed[resolved(ref)] {
				continue
			}
			list.List, listed[resolved(ref)] = append(list.List, engine.AssetValue(ref)), true
			// A file that has not been read yet is taken to hold one clip, which then goes by the file's name.
			if clips := anim.ClipsOf(d.Library(), nil, &engine.Animator{Sources: engine.ListOf(ref)}); clips.Loading {
				added.Clips = append(added.Clips, anim.NamedClip{Name: strings.TrimSuffix(path.Base(ref.Path), path.Ext(ref.Path))})
			} else {
				added.Clips = append(added.Clips, clips.Clips...)
			}
		}
		if err != nil {
			return list, nil, err
		}
	}
	return list, added, nil
}

// RemoveSource takes the file of a clip out of the subject's sources.
func (p *Preview) RemoveSource(file *assets.Model) error {
	kept := engine.ListValue()
	for ref := range p.animator.Sources.All() {
		if p.doc.Library().Model(ref).Get() != file {
			kept.List = append(kept.List, engine.AssetValue(ref))
		}
	}
	return p.doc.Edit("Remove "+path.Base(file.Name), func(tx *core.Tx) error {
		return setAnimator(tx, p.subject, map[string]engine.Value{"sources": kept})
	})
}

// IsSource reports whether a file is one of the subject's further sources.
func (p *Preview) IsSource(file *assets.Model) bool {
	for ref := range p.animator.Sources.All() {
		if p.doc.Library().Model(ref).Get() == file {
			return true
		}
	}
	return false
}
