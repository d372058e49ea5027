package reference

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"
)

var goSnippet = regexp.MustCompile("(?s)```go\n(.*?)```")

func withoutLayout(code string) string { return strings.Join(strings.Fields(code), " ") }

func TestTheManualsGoSnippetsAreFromCompiledExamples(t *testing.T) {
	root := os.DirFS("../../..")
	var examples strings.Builder
	snippets := map[string]string{}
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() && name != "." && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		if path.Ext(name) != ".go" && path.Ext(name) != ".md" {
			return nil
		}
		data, err := fs.ReadFile(root, name)
		if text := string(data); path.Ext(name) == ".md" {
			for _, found := range goSnippet.FindAllStringSubmatch(text, -1) {
				snippets[found[1]] = name
			}
		} else if strings.HasPrefix(name, "examples/") || strings.Contains(text, "\nfunc Example") {
			examples.WriteString(withoutLayout(text))
		}
		return err
	})
	if err != nil || len(snippets) == 0 {
		t.Fatalf("%d snippets, %v", len(snippets), err)
	}
	for snippet, page := range snippets {
		if !strings.Contains(examples.String(), withoutLayout(snippet)) {
			t.Errorf("%s has a snippet that is in no example:\n%s", page, snippet)
		}
	}
}
