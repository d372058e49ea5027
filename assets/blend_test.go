//go:build unix

package assets

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/diorama-editor/diorama/internal/test/assettest"
)

// standInBlender asks for one image, and "converts" a file that is a GLB behind Blender's seven-letter mark.
const standInBlender = `#!/bin/sh
[ "$2 $3" = "--factory-startup --disable-autoexec" ] || exit 1
if grep -q broken "$5"; then echo "Error: Cannot read file '$5': too new"; exit 1; fi
echo 'DIORAMA {"need": "wood.png"}'
read -r copy
[ "$copy" = '""' ] || echo 'DIORAMA {"warning": "it has wood"}'
tail -c +8 "$5" > "$9"
`

func TestABlendFileReloadsWhenItIsSaved(t *testing.T) {
	tools := assettest.NewDir(t)
	if err := os.WriteFile(tools.Path("blender"), []byte(standInBlender), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("DIORAMA_BLENDER", tools.Path("blender"))
	p := newProject(t, Options{Watch: true})
	save := func(content []byte) {
		p.Write("a.blend@", append([]byte("BLENDER"), content...))
		if p.Has("a.blend") {
			p.Move("a.blend", "a.blend1")
		}
		p.Move("a.blend@", "a.blend")
	}
	save(assettest.Triangle(1))
	h := p.Model(Ref{Path: "a.blend"})
	p.settle("loaded", isWide(h, 1))
	wantWarning(t, h.Get().Warnings, "wood.png: file does not exist")
	p.Write("wood.png", assettest.PNG(1))
	p.settle("given its image", func() bool { return fmt.Sprint(h.Get().Warnings) == "[it has wood]" })
	save(assettest.Triangle(2))
	p.settle("saved again", isWide(h, 2))
	save([]byte("broken"))
	p.settle("refused", func() bool { return h.Err() != nil })
	p.settle("with the cause", func() bool {
		return h.Err().Error() == "a.blend: its conversion by Blender failed: Cannot read file 'the file': too new" && h.Get().Bounds.Max[0] == 2
	})

	t.Setenv("DIORAMA_BLENDER", tools.Path("gone"))
	p.Reimport("a.blend")
	p.settle("without Blender", func() bool { return strings.Contains(fmt.Sprint(h.Err()), ".blend files need Blender") })
}
