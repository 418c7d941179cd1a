"""Each agent's own part of the evidence. Only what is named in these modules can be sent."""
