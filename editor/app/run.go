package app

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/diorama-editor/diorama/editor/internal/core"
)

type runCommand struct {
	Scene     string `arg:"" help:"The scene, or a project folder."`
	Script    string `arg:"" optional:"" help:"A file of commands, one a line. Without it they are read from standard input."`
	KeepGoing bool   `help:"Go on after a command fails."`
	Recover   bool   `xor:"journal" help:"First bring back the edits of an editor that was killed."`
	NoJournal bool   `xor:"journal" help:"Do not record edits for crash recovery."`
}

// maxLine bounds one script line.
const maxLine = 16 << 20

func (c *runCommand) Run(in *invocation) error {
	script, name := in.stdin, "standard input"
	if c.Script != "" && c.Script != "-" {
		file, err := os.Open(c.Script)
		if err != nil {
			return err
		}
		defer func() { _ = file.Close() }() // it was only read
		script, name = file, c.Script
	}
	use := forScript
	if c.NoJournal {
		use = forScriptWithoutJournal
	}
	s, err := in.newSession(use, nil)
	if err != nil {
		return err
	}
	if err = c.open(s.editor); err == nil {
		err = c.answerAll(s, script, name)
	}
	s.close()
	return err
}

func (c *runCommand) open(ed *core.Editor) error {
	scene, err := core.SceneAt(c.Scene)
	if err != nil {
		return err
	}
	journals := ed.Recoveries(scene)
	if c.Recover && len(journals) > 0 {
		if _, err := ed.Recover(journals[0]); err != nil {
			return err
		}
		ed.Log.Info("Recovered %s as it was at %s.", scene, journals[0].Time.Format("2006-01-02 15:04:05"))
		journals = journals[1:]
	} else if _, err := ed.Open(c.Scene); err != nil {
		return err
	}
	for _, journal := range journals {
		ed.Log.Warn("an editor that did not end by itself left a journal for %s (unsaved edits: %d); --recover brings back the newest. This one is %s",
			scene, journal.Unsaved, journal.Journal)
	}
	return nil
}

func (c *runCommand) answerAll(s *session, script io.Reader, name string) error {
	lines := bufio.NewScanner(decodeScript(script))
	lines.Buffer(nil, maxLine)
	lines.Split(splitLines())
	var failure error
	number := 1
	for ; lines.Scan(); number++ {
		if core.IsBlank(lines.Text()) {
			continue
		}
		result, err := s.editor.Exec(lines.Text())
		answer, err := encodeAnswer(result, err)
		if _, err := s.stdout.Write(answer); err != nil {
			return err
		}
		if err != nil {
			fmt.Fprintf(s.stderr, "%s:%d: %v\n", name, number, err)
			if failure = errReported; !c.KeepGoing {
				break
			}
		}
	}
	if err := lines.Err(); errors.Is(err, bufio.ErrTooLong) {
		return fmt.Errorf("%s:%d: the line is longer than %d MiB", name, number, maxLine>>20)
	} else if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return failure
}

// splitLines ends a line at LF, CR or both. It never waits for what follows a CR,
// since the other end of a pipe may be waiting for the answer.
func splitLines() bufio.SplitFunc {
	afterCR := false
	return func(data []byte, atEOF bool) (advance int, line []byte, err error) {
		start := 0
		if afterCR && len(data) > 0 && data[0] == '\n' {
			start = 1
		}
		if end := bytes.IndexAny(data[start:], "\r\n"); end >= 0 {
			afterCR = data[start+end] == '\r'
			return start + end + 1, data[start : start+end], nil
		}
		if atEOF && len(data) > start {
			return len(data), data[start:], nil
		}
		return 0, nil, nil
	}
}

// decodeScript follows a byte order mark, as Windows' editors and shells write one.
func decodeScript(script io.Reader) io.Reader {
	buffered := bufio.NewReader(script)
	// Looking further than one byte could wait for a second line on a pipe.
	if first, err := buffered.Peek(1); err != nil || first[0] < 0xef {
		return buffered
	}
	return transform.NewReader(buffered, unicode.BOMOverride(encoding.Nop.NewDecoder()))
}

// encodeAnswer returns a command's answer line, and the failure that it reports.
func encodeAnswer(result any, failure error) ([]byte, error) {
	if failure == nil {
		text, err := json.Marshal(result)
		if err == nil {
			return fmt.Appendf(nil, "{\"ok\": true, \"result\": %s}\n", text), nil
		}
		failure = fmt.Errorf("the result is beyond what JSON can hold: %w", err)
	}
	text, _ := json.Marshal(failure.Error()) // a string always encodes
	return fmt.Appendf(nil, "{\"ok\": false, \"error\": %s}\n", text), failure
}
