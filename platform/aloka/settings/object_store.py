"""Reads the settings of an S3 store."""

from typing import Any

from django.core.exceptions import ImproperlyConfigured

from aloka.common_settings import environment

_TRIES = 2


def s3_options(bucket: str) -> dict[str, Any]:
    # A site without S3 should not pay for these.
    from boto3.s3.transfer import TransferConfig
    from botocore.config import Config
    from botocore.utils import is_valid_endpoint_url, is_valid_ipv6_endpoint_url

    endpoint = environment.text("ALOKA_S3_ENDPOINT")
    try:
        is_valid = is_valid_endpoint_url(endpoint) or is_valid_ipv6_endpoint_url(endpoint)
    except ValueError:
        is_valid = False
    if endpoint and not is_valid:
        raise ImproperlyConfigured(
            "ALOKA_S3_ENDPOINT must look like https://HOST or http://HOST:PORT. The host's name "
            "may have only letters, digits, hyphens and dots."
        )
    # boto3 adds checksum headers to everything by default, and some stores refuse them.
    checksums = ("when_required", "when_supported")
    return {
        "bucket_name": bucket,
        "endpoint_url": endpoint or None,
        "region_name": environment.text("ALOKA_S3_REGION") or None,
        "access_key": environment.text("ALOKA_S3_ACCESS_KEY") or None,
        "secret_key": environment.text("ALOKA_S3_SECRET_KEY") or None,
        "client_config": Config(
            connect_timeout=5,
            read_timeout=10,
            retries={"mode": "standard", "total_max_attempts": _TRIES},
            request_checksum_calculation=environment.choice(
                "AWS_REQUEST_CHECKSUM_CALCULATION", *checksums
            ),
            # Each file is checked against its SHA-256 when it is read.
            response_checksum_validation="when_required",
        ),
        "transfer_config": TransferConfig(num_download_attempts=_TRIES),
    }
