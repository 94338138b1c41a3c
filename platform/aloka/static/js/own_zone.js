// Shows a form's times in the reader's own time zone.

function useOwnZone(form) {
  const zones = form.elements.time_zone;
  const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (![...zones.options].some(({ value }) => value === own)) return;
  zones.value = own;
  for (const field of form.querySelectorAll('[type="datetime-local"]')) {
    // The server wrote the time in UTC. The attribute keeps that when a browser refills the form.
    if (!field.defaultValue) continue;
    const moment = new Date(`${field.defaultValue}Z`);
    field.value = new Date(moment - moment.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
  }
}

document.querySelectorAll("form[data-untouched]").forEach(useOwnZone);
