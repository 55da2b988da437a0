"""Where reductions go."""

from limbsmith.plan.planner import Plan, Step, plan
from limbsmith.plan.reasons import reason

__all__ = ["Plan", "Step", "plan", "reason"]
