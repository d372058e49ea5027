// Package clitest tests the program from outside, through its command line.
package clitest

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/diorama-editor/diorama/editor/app"
)

// asProgram makes the test binary be Diorama, which saves building it again.
const asProgram = "DIORAMA_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		app.Main(app.Options{})
	}
	os.Exit(m.Run())
}

// user has a working folder and standard folders of their own, and no display.
type user struct {
	t         *testing.T
	dir, home string
}

func newUser(t *testing.T) user {
	t.Parallel()
	return user{t, t.TempDir(), t.TempDir()}
}

func (u user) command(args ...string) *exec.Cmd {
	program, err := os.Executable()
	if err != nil {
		u.t.Fatal(err)
	}
	cmd := exec.Command(program, args...)
	cmd.Dir = u.dir
	cmd.Env = append(os.Environ(), asProgram+"=1", "DISPLAY=",
		"XDG_STATE_HOME="+u.home+"/state", "XDG_CACHE_HOME="+u.home+"/cache", "XDG_CONFIG_HOME="+u.home+"/config")
	return cmd
}

// run returns standard output and standard error, and checks the exit status.
func (u user) run(status int, input string, args ...string) (stdout, stderr string) {
	u.t.Helper()
	var out, problems bytes.Buffer
	cmd := u.command(args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), &out, &problems
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != status {
		u.t.Fatalf("diorama %s: %v, want status %d\n%s%s", strings.Join(args, " "), err, status, &out, &problems)
	}
	return out.String(), problems.String()
}

// conversation is a running program that answers line by line.
type conversation struct {
	t       *testing.T
	cmd     *exec.Cmd
	input   io.Writer
	answers *bufio.Scanner
}

func (u user) start(args ...string) conversation {
	cmd := u.command(args...)
	input, errIn := cmd.StdinPipe()
	output, errOut := cmd.StdoutPipe()
	if err := errors.Join(errIn, errOut, cmd.Start()); err != nil {
		u.t.Fatal(err)
	}
	c := conversation{u.t, cmd, input, bufio.NewScanner(output)}
	u.t.Cleanup(c.kill)
	return c
}

// send returns the answer to the last line. All must succeed.
func (c conversation) send(lines ...string) string {
	c.t.Helper()
	for _, line := range lines {
		if fmt.Fprintln(c.input, line); !c.answers.Scan() || !strings.HasPrefix(c.answers.Text(), `{"ok": true`) {
			c.t.Fatalf("%s: %s", line, c.answers.Text())
		}
	}
	return c.answers.Text()
}

// kill fails only for a program that has already ended.
func (c conversation) kill() {
	_ = c.cmd.Process.Kill()
	_ = c.cmd.Wait()
}

func (u user) write(name, content string) {
	if err := os.WriteFile(filepath.Join(u.dir, name), []byte(content), 0o644); err != nil {
		u.t.Fatal(err)
	}
}

func (u user) read(name string) string {
	data, err := os.ReadFile(filepath.Join(u.dir, name))
	if err != nil {
		u.t.Fatal(err)
	}
	return string(data)
}

func wantText(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("%q is not in:\n%s", part, got)
		}
	}
}
