//go:build browser

package web

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"syscall"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// browser is a headless browser, driven by WebDriver BiDi.
type browser struct {
	socket *websocket.Conn
	sent   int
	// heard takes the events that arrive while a command waits for its result.
	heard func(method string, params json.RawMessage)
}

// Each command listens on a free port, and comes with the capabilities to ask of it.
// Neither may look up a name or use a proxy, so nothing leaves the machine.
var browsers = []struct {
	name    string
	command func(folder string) (*exec.Cmd, fields, error)
}{
	{"chromium", func(string) (*exec.Cmd, fields, error) {
		args := []string{"--headless", "--disable-gpu", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"}
		if os.Geteuid() == 0 {
			args = append(args, "--no-sandbox") // the sandbox refuses root
		}
		return exec.Command("chromedriver", "--port=0"), fields{"goog:chromeOptions": fields{"args": args}}, nil
	}},
	{"firefox", func(profile string) (*exec.Cmd, fields, error) {
		const preferences = `user_pref("network.dns.disabled", true); user_pref("network.proxy.type", 0);`
		name := "firefox-esr"
		if _, err := exec.LookPath(name); err != nil {
			name = "firefox"
		}
		return exec.Command(name, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"), fields{},
			os.WriteFile(filepath.Join(profile, "user.js"), []byte(preferences), 0o600)
	}},
}

var listening = regexp.MustCompile(`(?:successfully on port |BiDi listening on ws://127.0.0.1:)(\d+)`)

// launch starts a browser, which ends with the test.
func launch(t testing.TB, command func(string) (*exec.Cmd, fields, error)) *browser {
	t.Helper()
	// Not t.TempDir: its path is too long for Chromium's sockets, and a browser goes on writing for a moment.
	folder, err := os.MkdirTemp("", "browser")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { await(t, "the browser's folder was gone", func() bool { return os.RemoveAll(folder) == nil }) })
	cmd, capabilities, err := command(folder)
	if err != nil {
		t.Fatal(err)
	}
	cmd.Env = append(os.Environ(), "TMPDIR="+folder)
	output, err := cmd.StdoutPipe()
	if err == nil {
		cmd.Stderr = cmd.Stdout
		err = cmd.Start()
	}
	if err != nil {
		t.Fatalf("the tag browser needs Chromium with chromedriver, and Firefox: %v", err)
	}
	t.Cleanup(func() {
		// Not an interrupt, which the children of a background job ignore.
		_ = cmd.Process.Signal(syscall.SIGTERM) // it may have ended by now
		_ = cmd.Wait()
	})

	var port []string
	for lines := bufio.NewScanner(output); port == nil; port = listening.FindStringSubmatch(lines.Text()) {
		if last := lines.Text(); !lines.Scan() {
			t.Fatalf("%v ended before it listened: %s", cmd, last)
		}
	}
	go io.Copy(io.Discard, output) //nolint:errcheck // it ends with the browser

	socket, _, err := websocket.Dial(t.Context(), "ws://127.0.0.1:"+port[1]+"/session", nil)
	if err != nil {
		t.Fatal(err)
	}
	socket.SetReadLimit(-1)
	b := &browser{socket: socket, heard: func(string, json.RawMessage) {}}
	t.Cleanup(func() {
		_, _ = b.send("browser.close", fields{}) // it may close before it answers
		_ = socket.CloseNow()
	})
	if _, err := b.send("session.new", fields{"capabilities": fields{"alwaysMatch": capabilities}}); err != nil {
		t.Fatal(err)
	}
	return b
}

func (b *browser) send(method string, params fields) (json.RawMessage, error) {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Minute)
	defer cancel()
	b.sent++
	err := wsjson.Write(ctx, b.socket, fields{"id": b.sent, "method": method, "params": params})
	for err == nil {
		var message struct {
			Type, Method, Message string
			Params, Result        json.RawMessage
		}
		switch err = wsjson.Read(ctx, b.socket, &message); message.Type {
		case "event":
			b.heard(message.Method, message.Params)
		case "success":
			return message.Result, nil
		case "error":
			return nil, fmt.Errorf("%s: %s", method, message.Message)
		}
	}
	return nil, fmt.Errorf("%s: %w", method, err)
}
