package modeltest

import (
	"encoding/binary"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
	"github.com/diorama-editor/diorama/internal/base/yamltext"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
	"github.com/diorama-editor/diorama/internal/scene/terrain"
)

// facts is what a file says, as values by key. A default is no fact. The key of
// a scene's fact begins with its entity's id.
type facts map[string]string

// state holds the facts of each file by its identity.
type state map[string]facts

const (
	conflictKey = "conflict "
	parentKey   = " parent"
	orderKey    = "order"
	idLength    = 36
)

// isOrder reports whether a fact is the order of things that merge one by one. Only undo has to keep it.
func isOrder(key string) bool { return key == orderKey || strings.HasSuffix(key, " "+orderKey) }

var renamed = regexp.MustCompile(`~\d+`)

// identity is what stays of a file's path through the moves that the test makes.
// A terrain's files and those of other kinds may share a name, and keep their folder's too.
func identity(name string) string {
	name = renamed.ReplaceAllString(name, "")
	if folder := path.Base(path.Dir(name)); formatOf(name) == nil || strings.Contains(folder, "-tiles") {
		return folder + "/" + path.Base(name)
	}
	return path.Base(name)
}

// isTile reports whether a file is of the kind for which no file and a blank one are the same.
func isTile(name string) bool { return strings.HasSuffix(name, terrain.TileSuffix) }

func formatOf(name string) func(*reader, []byte) (facts, error) {
	for suffix, format := range formats {
		if strings.HasSuffix(name, suffix) {
			return format
		}
	}
	return nil
}

// reader reads facts with one registry throughout, whatever the project declares at the time.
type reader struct {
	registry *engine.Registry
	known    map[string]facts // by content
}

func (r *reader) read(name string, content []byte) (facts, error) {
	format := formatOf(name)
	if format == nil {
		return facts{"content": string(catalog.HashOf(content))}, nil
	}
	key := path.Ext(name) + string(content)
	if f, ok := r.known[key]; ok {
		return f, nil
	}
	f, err := format(r, content)
	if err != nil {
		return nil, fmt.Errorf("%s does not open: %w\n%s", name, err, content)
	}
	r.known[key] = f
	return f, nil
}

func (r *reader) scene(content []byte) (facts, error) {
	w := engine.NewWorld(r.registry)
	if _, err := scenefile.Open("", content, w, scenefile.Options{}); err != nil {
		return nil, err
	}
	f := facts{}
	for e := range w.Subtree(w.Root()) {
		id := w.ID(e).String()
		f[id+" name"] = "=" + w.Name(e)
		for _, s := range r.registry.All() {
			if !w.Has(e, s) || s.Hidden {
				continue
			}
			f[id+" "+s.Name] = "there"
			for _, field := range s.Fields {
				f.addValue(id+" "+field.Path(), field, w.Get(e, field))
			}
		}
	}
	// The text also has the parents that are prefab members, and the entities' order.
	file, err := yamltext.Open("", content, yamltext.MaxSize)
	if err != nil {
		return nil, err
	}
	children := map[string][]string{}
	for item := range file.Root.Get("entities").Children() {
		id, parent := item.Get("id").Text, uuid.Nil.String()
		if n := item.Get("parent"); n != nil {
			parent = n.Text
		}
		f[id+parentKey], children[parent] = parent, append(children[parent], id)
	}
	f[orderKey] = fmt.Sprint(children)
	for _, c := range scenefile.Conflicts(w) {
		f[fmt.Sprint(conflictKey, c)] = "listed"
	}
	return f, nil
}

func (f facts) addValue(key string, field *engine.Field, v engine.Value) {
	switch {
	case v.Equal(field.Default):
	case v.Kind == engine.KindVec2 || v.Kind == engine.KindVec3:
		for i, n := range v.Num {
			if n != field.Default.Num[i] {
				f[fmt.Sprint(key, ".", i)] = fmt.Sprint(n)
			}
		}
	case field.Path() == "prefab.overrides":
		for _, o := range v.List {
			place := fmt.Sprint(key, " ", o.List[0].ID, " ", o.List[1].Text)
			f.addYAML(place, yamltext.Fragment(o.List[2].Text), true)
			f[place+" kind"] = fmt.Sprint(o.List[3:])
		}
	case field.Path() == "timeline.tracks":
		for _, track := range v.List {
			for _, k := range track.List[len(track.List)-1].List {
				f[fmt.Sprint(key, " ", track.List[:2], " ", k.List[0].Num)] = fmt.Sprint(k.List[1:])
			}
		}
		f[key+" "+orderKey] = scenefile.FormatValue(field, v)
	case field.Path() == "spline.points":
		count := map[string]int{}
		for _, point := range v.List {
			count[fmt.Sprint(point)]++
			f[fmt.Sprint(key, " ", point, " ", count[fmt.Sprint(point)])] = "there"
		}
		f[key+" "+orderKey] = scenefile.FormatValue(field, v)
	default:
		f[key] = scenefile.FormatValue(field, v)
	}
}

func (f facts) addYAML(key string, n *yamltext.Node, splitLists bool) {
	if n.Kind != yamltext.Map && (n.Kind != yamltext.Seq || !splitLists) {
		f[key] = yamltext.Inline(n)
		return
	}
	for i, child := range slices.Collect(n.Children()) {
		if n.Kind == yamltext.Seq {
			f.addYAML(fmt.Sprint(key, ".", i), child, false)
		} else {
			f.addYAML(strings.TrimPrefix(key+"."+child.Key, "."), child, false)
		}
	}
}

func (r *reader) yaml(content []byte) (facts, error) {
	file, err := yamltext.Open("", content, yamltext.MaxSize)
	if err != nil {
		return nil, err
	}
	f := facts{}
	f.addYAML("", yamltext.With(file.Root, nil, "conflicts"), false)
	for _, c := range file.Conflicts() {
		f[conflictKey+c.Field()] = "listed"
	}
	return f, nil
}

// meta leaves out the asset's identity, which the catalog keeps by itself.
func (r *reader) meta(content []byte) (facts, error) {
	f, err := r.yaml(content)
	for _, key := range []string{"diorama", "id", "path", "hash", "size", "former_paths", "former_ids"} {
		delete(f, key)
	}
	return f, err
}

// tile has a fact for each sample that is not zero. Its conflicts all name the field "strokes".
func (*reader) tile(file []byte) (facts, error) {
	content, err := terrain.Decode(file)
	if err != nil {
		return nil, err
	}
	f, size := facts{}, len(new(terrain.Tile).Content(nil))
	for i := range len(terrain.Tile{}) {
		if sample := binary.LittleEndian.Uint32(content[size-4*(i+1):]); sample != 0 {
			f[fmt.Sprint("strokes.", i)] = fmt.Sprint(sample)
		}
	}
	for line := range strings.Lines(string(content[size:])) {
		f[fmt.Sprint(conflictKey, "strokes ", catalog.HashOf([]byte(line)))] = "listed"
	}
	return f, nil
}

func keysOf[M ~map[string]V, V any](all ...M) []string {
	var keys []string
	for _, m := range all {
		keys = slices.AppendSeq(keys, maps.Keys(m))
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

func differences(a, b facts) (found []string) {
	for _, key := range keysOf(a, b) {
		if a[key] != b[key] {
			found = append(found, fmt.Sprintf("%s: %q, then %q", key, a[key], b[key]))
		}
	}
	return found
}

// conflictsOn returns the text of the conflicts that concern a file, wherever they are listed.
func (s state) conflictsOn(file string) string {
	var text strings.Builder
	for name, f := range s {
		for key := range f {
			if strings.HasPrefix(key, conflictKey) && (name == file || strings.Contains(renamed.ReplaceAllString(key, ""), file+": ")) {
				text.WriteString(key + "\n")
			}
		}
	}
	return text.String()
}

// excused reports whether a conflict names a fact: its entity or one around that, or its field.
func excused(key, conflicts string, versions ...facts) bool {
	if len(key) < idLength || uuid.Validate(key[:idLength]) != nil {
		for field := key; conflicts != ""; field = field[:strings.LastIndexByte(field, '.')] {
			if strings.Contains(conflicts, " "+field+" ") || strings.Contains(conflicts, " "+field+"\n") || field == "content" {
				return true
			}
			if !strings.Contains(field, ".") {
				break
			}
		}
		return false
	}
	for _, f := range versions {
		for id, depth := key[:idLength], 0; id != "" && depth < 100; id, depth = f[id+parentKey], depth+1 {
			if (depth == 0 || id != uuid.Nil.String()) && strings.Contains(conflicts, id) {
				return true
			}
		}
	}
	return false
}

// lost lists what a merge has dropped without a conflict.
func lost(base, ours, theirs, result facts, conflicts string) (found []string) {
	for _, key := range keysOf(base, ours, theirs) {
		b, o, t := base[key], ours[key], theirs[key]
		want := o
		if o == b {
			want = t
		}
		agreed := o == b || t == b || o == t
		if isOrder(key) || agreed && result[key] == want || excused(key, conflicts, base, ours, theirs, result) {
			continue
		}
		if strings.HasPrefix(key, conflictKey) && want == "" {
			continue // the same conflict may arise again
		}
		found = append(found, fmt.Sprintf("%s: base %q, ours %q, theirs %q, result %q", key, b, o, t, result[key]))
	}
	return found
}
