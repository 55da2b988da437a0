"""`limbsmith list`."""

from dataclasses import asdict

from limbsmith.cli import options


def command(
    spec: options.SpecOption = None, output: options.FormatOption = options.Format.text
) -> None:
    """Show the curves, primes and back ends, and which run on this CPU."""
    from limbsmith.listing import list_targets
    from limbsmith.spec import form_of

    listing = list_targets(spec)
    curves = [
        {"name": t.name, "title": t.title, "form": form_of(t.curve), "prime": str(t.prime)}
        for t in listing.curves
        if t.curve
    ]
    primes = [
        {"name": t.name, "prime": str(t.prime), "free_bits": t.prime.free_bits}
        for t in listing.primes
    ]
    if output is options.Format.json:
        backends = [asdict(backend) for backend in listing.backends]
        options.print_json({"curves": curves, "primes": primes, "backends": backends})
        return
    options.print_table(["curve", "title", "form", "prime"], [list(c.values()) for c in curves])
    print()
    options.print_table(
        ["prime", "value", "free bits"], [list(map(str, prime.values())) for prime in primes]
    )
    print()
    options.print_table(
        ["back end", "runs here", "what it is"],
        [[b.name, "yes" if b.runs_here else "no", b.summary] for b in listing.backends],
    )
