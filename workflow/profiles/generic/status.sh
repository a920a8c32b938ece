#!/bin/sh
# Prints running, success or failed for a PBS job, so that a job the scheduler killed is retried.
case "$(qstat -x -f "$1")" in
  *"job_state = F"*"Exit_status = 0"*) echo success ;;
  *"job_state = F"*) echo failed ;;
  *) echo running ;;
esac
