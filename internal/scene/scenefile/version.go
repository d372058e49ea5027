package scenefile

import (
	"fmt"
	"math"
	"regexp"
	"strconv"

	"github.com/diorama-editor/diorama/internal/base/yamltext"
)

// Version is the format that this build writes.
const Version = 1

// migration turns one version into the next. Each function returns the node as it should be, and
// may be nil. Only what differs is rewritten, so comments survive.
type migration struct {
	scene  func(root *node) *node // leaves the version and the entities alone
	entity func(item *node) *node
}

// migrations[i] turns version i+1 into version i+2. A new version adds one here, and a permanent
// file under testdata.
var migrations = [Version - 1]migration{}

// readVersion refuses a text that is no scene, or is newer than the newest known version.
func readVersion(root *node, newest int) (int, error) {
	n := root.Get(keyVersion)
	if n == nil {
		what := "this is not a Diorama scene"
		if root.IsNull() {
			what = "the file is empty"
		}
		return 0, &yamltext.Error{Message: fmt.Sprintf("%s; a scene has the line \"diorama: %d\"", what, Version)}
	}
	version, ok := n.Number()
	if !ok || version < 1 || version != math.Trunc(version) {
		return 0, faultAt(n, "diorama: expected a format version such as %d, found %s", Version, yamltext.Describe(n))
	}
	if version > float64(newest) {
		return 0, tooNew(n.Start, n.Text)
	}
	return int(version), nil
}

func tooNew(offset int, version string) error {
	return &yamltext.Error{Offset: offset, Message: fmt.Sprintf(
		"the scene has format version %s, which is newer than this build's %d; update Diorama to open it", version, Version)}
}

var versionLine = regexp.MustCompile(`(?m)^\x{feff}?diorama: *(\d+)`)

// explainUnreadable returns a better reason than a syntax error for a text that is not YAML, or nil.
func explainUnreadable(text string) error {
	if at := yamltext.ConflictMarker(text); at >= 0 {
		return &yamltext.Error{Offset: at, Message: "unresolved merge conflict; keep one side and remove git's markers, " +
			"or run `diorama install-merge-driver` and then `git checkout --merge` on this file"}
	}
	if found := versionLine.FindStringSubmatchIndex(text[:min(len(text), 1<<12)]); found != nil {
		digits := text[found[2]:found[3]]
		if version, _ := strconv.Atoi(digits); version > Version {
			return tooNew(found[2], digits)
		}
	}
	return nil
}

// migrate returns the text after one step, at the given new version.
func (l *layout) migrate(step migration, version int) (string, error) {
	p := yamltext.Patcher{Source: l.text, Style: l.style().Style}
	root := l.doc.Root
	p.Patch(root, root.Get(keyVersion), yamltext.Float(float64(version)))
	if step.scene != nil {
		p.Patch(nil, root, step.scene(root))
	}
	var scanner yamltext.Scanner
	for i := 0; step.entity != nil && i < l.count(); i++ {
		item, _, err := l.item(i, &scanner)
		if err != nil {
			return "", err
		}
		p.Patch(l.list(), item, step.entity(item))
	}
	p.Sort()
	p.ExpandAliases(l.doc.Aliases, func(int) bool { return false })
	return p.String(), nil
}

// list returns the node that holds the entities, or one like it.
func (l *layout) list() *node {
	if l.whole {
		return l.doc.Root.Get(keyEntities)
	}
	return &node{Kind: yamltext.Seq}
}
