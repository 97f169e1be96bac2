"""The local judge: cases, running a solution, shrinking a failure and naming its mistake."""
