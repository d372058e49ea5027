package clitest

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

//go:generate go test -run TestTheCommandReferenceIsCurrent -update

var update = flag.Bool("update", false, "rewrite the generated part of docs/command-line.md")

func TestEveryCommandHasHelp(t *testing.T) {
	u := newUser(t)
	help, _ := u.run(0, "", "--help")
	manual, err := os.ReadFile("../../../docs/command-line.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, match := range regexp.MustCompile(`(?m)^  ([a-z][a-z-]+)  `).FindAllStringSubmatch(help, -1) {
		out, _ := u.run(0, "", match[1], "--help")
		wantText(t, out, "Usage: diorama "+match[1])
		wantText(t, string(manual), "`diorama "+match[1])
	}
	out, _ := u.run(0, "", "--version")
	wantText(t, out, "diorama ")
}

func TestTheCommandReferenceIsCurrent(t *testing.T) {
	const path, marker = "../../../docs/command-line.md", "<!-- The table below is made by: make generate -->\n"
	u := newUser(t)
	u.run(0, "", "new", ".")
	out, _ := u.run(0, "help\n", "run", ".")
	var usages struct{ Result []string }
	if err := json.Unmarshal([]byte(out), &usages); err != nil {
		t.Fatal(err)
	}
	slices.Sort(usages.Result)
	var script strings.Builder
	for _, usage := range usages.Result {
		fmt.Fprintln(&script, "help", strings.Fields(usage)[0])
	}
	out, _ = u.run(0, script.String(), "run", ".")
	table, escape := "\n| command | does |\n| --- | --- |\n", strings.NewReplacer("|", `\|`).Replace
	for i, line := range strings.Split(strings.TrimSpace(out), "\n") {
		var answer struct{ Result string }
		err := json.Unmarshal([]byte(line), &answer)
		help := strings.TrimPrefix(answer.Result, usages.Result[i]+": ")
		if err != nil || help == "" {
			t.Errorf("%s has no help: %v", usages.Result[i], err)
		}
		table += fmt.Sprintf("| `%s` | %s |\n", escape(usages.Result[i]), escape(help))
	}
	page, err := os.ReadFile(path)
	prose, old, found := strings.Cut(string(page), marker)
	switch {
	case !found:
		t.Fatalf("%s lacks its marker: %v", path, err)
	case *update:
		if err := os.WriteFile(path, []byte(prose+marker+table), 0o644); err != nil {
			t.Fatal(err)
		}
	case old != table:
		t.Errorf("%s is out of date; run: make generate", path)
	}
}
