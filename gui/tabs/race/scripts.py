"""Each view of the tab as a script in numpy and scikit-learn."""

from typing import Any

from core.optimizers.plan import Plan
from gui.language import tr
from gui.spec.context import Context, Pending
from gui.spec.script import Script
from gui.spec.view import Unsuitable
from gui.tabs.race.race_setup import RaceSetup
from gui.tabs.race.script_parts import call, minimum, script_of
from gui.tabs.race.settings import Setup
from gui.tabs.race.step_setup import StepSetup
from gui.tabs.race.step_size_setup import StepSizeSetup


def step_script(context: Context[Any]) -> Script:
    setup = StepSetup(context)
    if not setup.followed.finished:  # it may yet diverge before the step on show
        raise Pending
    k = max(min(setup.settings.step, setup.followed.steps - 1), 0)
    plan, name, pair = setup.plan, setup.plan.method.name, list(setup.pair)
    return script_of(
        setup,
        {name: plan},
        f"""
        step = {k}
        before, errors = {call(name, plan, "step")}
        print("here =", *before[{pair}])
        print("objective =", errors[-1])
        after, errors = {call(name, plan, "step + 1")}
        print("next =", *after[{pair}])
        print("next-objective =", errors[-1])
        """,
    )


def race_script(context: Context[Any]) -> Script:
    setup = RaceSetup(context)
    plans = {f"{plan.method.name}_{n}": plan for n, plan in enumerate(setup.plans, 1)}
    calls = (call(*it, trace.k) for it, trace in zip(plans.items(), setup.traces, strict=True))
    return script_of(
        setup,
        plans,
        minimum(setup),
        "results = [\n" + "".join(f"    {it},\n" for it in calls) + "]",
        """
        for n, (w, errors) in enumerate(results, 1):
            print(f"steps-{n} =", len(errors) - 1)
            print(f"gap-{n} =", errors[-1] - minimum)
            print(f"zeros-{n} =", np.sum(w[1:] == 0))
        """,
    )


def step_size_script(context: Context[Any]) -> Script:
    setup = StepSizeSetup(context)
    plan, name, it = setup.plan, setup.plan.method.name, setup.tolerances
    runs = {trace.key: trace.run.plan for trace in setup.traces if trace.key != "diverging"}
    calls = (f'"{key}": {call(name, each, plan.steps)}' for key, each in runs.items())
    return script_of(
        setup,
        {name: plan},
        minimum(setup),
        f"""
        epsilon = {it.change!r}

        def change(errors, apart={plan.sweep(setup.design)}):
            for k in range(apart, len(errors)):
                if abs(errors[k] - errors[k - apart]) < epsilon:
                    return k

        def patience(errors, window={it.window}, allowed={it.patience}):
            lowest, failures = np.inf, 0
            for k in range(window, len(errors), window):
                average = errors[k - window + 1 : k + 1].mean()
                failures = failures + 1 if average > lowest - epsilon else 0
                lowest = min(lowest, average)
                if failures == allowed:
                    return k
        """,
        "runs = {\n" + "".join(f"    {each},\n" for each in calls) + "}",
        f"""
        for name, (_, errors) in runs.items():
            for rule in change, patience:
                k = rule(errors) if len(errors) > {plan.steps} else None  # unless it diverged
                print(f"{{name}}-{{rule.__name__}}-steps =", k)
                print(f"{{name}}-{{rule.__name__}}-gap =", k and errors[k] - minimum)
        """,
    )


def theory_script(setup: Setup, plan: Plan, targets: tuple[float, float]) -> Script:
    if not setup.design.is_factored:
        raise Unsuitable(tr("There are too many weights to find every eigenvalue."))
    name, problem = plan.method.name, setup.problem
    ridge = f" + {problem.penalty.curvature:.12g} * lam * np.diag(np.arange(D) > 0)"
    H = f"({problem.loss.curvature} * X.T @ X{ridge * bool(problem.ridge_strength)}) / N"
    mu = "0  # the loss flattens far out" if setup.curvature.flattens else "max(bends[0], 0)"
    return script_of(
        setup,
        {name: plan},
        minimum(setup),
        f"""
        bends = np.linalg.eigvalsh({H})
        L = bends[-1]
        mu = {mu}
        print("L =", L)
        print("mu =", mu)

        _, errors = {call(name, plan, plan.steps)}
        for n, target in enumerate({list(targets)}, 1):
            reached = np.flatnonzero(errors - minimum <= target)
            print(f"run-steps-{{n}} =", reached[0] if len(reached) else None)
        """,
    )
