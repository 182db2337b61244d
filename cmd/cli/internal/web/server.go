package web

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"net"
	"net/http"
	"path"
	"time"

	"github.com/sudokugnn/sudokugnn/cmd/cli/internal/answer"
	"github.com/sudokugnn/sudokugnn/cmd/cli/internal/web/api"
	"github.com/sudokugnn/sudokugnn/internal/parallel"
	"github.com/sudokugnn/sudokugnn/nn/infer"
)

// The defaults of [Options].
const (
	DefaultMaxRounds = 32768
	DefaultTimeout   = 20 * time.Second
)

const (
	// transferTime is what a client gets to send a request, and again to take the answer.
	transferTime = 10 * time.Second
	idleTime     = time.Minute
	shutdownTime = time.Second
	maxHeader    = 32 << 10
)

// Options configure a server. Only Model is needed.
type Options struct {
	// Model is one network, or an [infer.Choice] of the embedded ones.
	Model infer.Model
	// Threads is how many puzzles are solved or generated at once. The default is all cores.
	Threads int
	// MaxRounds is the greatest round budget that a request may ask for.
	MaxRounds int
	// Timeout limits the work on one request.
	Timeout time.Duration
}

type server struct {
	service *api.Service
	gate    *gate
}

func newServer(options Options) *server {
	threads, timeout := parallel.Threads(options.Threads), cmp.Or(options.Timeout, DefaultTimeout)
	g := newGate(threads, timeout)
	return &server{gate: g, service: &api.Service{
		NewSolver: func(o infer.Options) (answer.Solver, error) {
			o.Threads = threads
			return infer.NewSolver(options.Model, o)
		},
		MaxRounds: cmp.Or(options.MaxRounds, DefaultMaxRounds),
		Compute:   g.compute,
		Read:      newGate(threads, timeout).compute,
	}}
}

// Serve answers on listener until ctx ends, and then returns the error of ctx.
func Serve(ctx context.Context, listener net.Listener, options Options) error {
	return newServer(options).serve(ctx, listener)
}

func (s *server) serve(ctx context.Context, listener net.Listener) error {
	address, _ := listener.Addr().(*net.TCPAddr)
	requests, stopRequests := context.WithCancelCause(context.WithoutCancel(ctx))
	defer stopRequests(errStopping)
	httpServer := &http.Server{
		Handler:        guard(s.routes(), address != nil && address.IP.IsLoopback()),
		BaseContext:    func(net.Listener) context.Context { return requests },
		ReadTimeout:    transferTime,
		WriteTimeout:   transferTime + s.gate.patience + s.gate.timeout + transferTime,
		IdleTimeout:    idleTime,
		MaxHeaderBytes: maxHeader,
	}
	failed := make(chan error, 1)
	go func() { failed <- httpServer.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	stopRequests(errStopping)
	// This moment lets the clients hear why their work has stopped.
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownTime)
	defer cancel()
	if httpServer.Shutdown(grace) != nil {
		return errors.Join(ctx.Err(), httpServer.Close())
	}
	return ctx.Err()
}

func (s *server) routes() http.Handler {
	mux := http.NewServeMux()
	for name, call := range s.service.Calls() {
		method := http.MethodPost
		if name == "info" {
			method = http.MethodGet
		}
		mux.Handle("/api/"+name, endpoint(s.gate, method, call))
	}
	mux.Handle("/", http.HandlerFunc(servePage))
	return mux
}

//go:embed page
var page embed.FS

// contentTypes stands in for package mime, whose answers depend on the machine:
// some Windows registries call scripts plain text, and browsers then refuse them.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".svg":  "image/svg+xml",
}

func servePage(w http.ResponseWriter, r *http.Request) {
	name := r.URL.Path
	if name == "/" {
		name = "/index.html"
	}
	content, err := page.ReadFile("page" + name)
	if err != nil {
		refuse(w, refusef(http.StatusNotFound, "there is nothing at %q", r.URL.Path))
		return
	}
	only(http.MethodGet, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", contentTypes[path.Ext(name)])
		_, _ = w.Write(content) // a client that has left cannot be told
	})(w, r)
}
