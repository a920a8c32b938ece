#!/bin/sh
# Prints running, success or failed for a PBS job, so that a job the scheduler killed is retried.
# A job that qstat does not know, or does not answer for during two minutes, is lost.
for pause in 5 10 15 30 60 0; do
  case "$(qstat -x -f "$1" 2>&1)" in
    *"job_state = F"*"Exit_status = 0"*) echo success; exit ;;
    *"job_state = F"* | *"Unknown Job Id"*) echo failed; exit ;;
    *"job_state = "*) echo running; exit ;;
  esac
  sleep $pause
done
echo failed
